// What the server says of the source. These mirror internal/studio/view and internal/studio/scope.

export interface Project {
  revision: number;
  trees: Definition[];
  packages: string[];
  problems: Problem[];
  failure?: string;
  undo?: string;
  redo?: string;
}

export interface Definition {
  id: string;
  name: string;
  package: string;
  subtree?: boolean;
  signature: string;
  file: string;
  version: string;
  readOnly?: boolean;
  stale?: boolean;
  states: State[];
}

export interface State {
  id: string;
  name: string;
  parent: number;
  group?: boolean;
  select: string;
  lines: [number, number];
  items: Item[];
}

export interface Item {
  kind: string;
  index: number;
  name?: string;
  lines: [number, number];
  calls: Call[];
  nodes?: Node[];
  text?: string;
  link?: string;
  target?: string;
  mentions?: string[];
  modifiers?: string[];
}

export interface Call {
  word: string;
  args: Value[];
}

export interface Node {
  type: string;
  at?: Location;
  options?: string[];
  fields: Value[];
}

export interface Value {
  name: string;
  type: string;
  text: string;
  role?: string;
  required?: boolean;
  fallback?: string;
  reads?: { text: string; origin: string; at?: Location }[];
}

export interface Location {
  file: string;
  line: number;
}

export interface Problem extends Location {
  column: number;
  code: string;
  warning?: boolean;
  message: string;
  fix?: string;
  definition?: string;
  state?: string;
  kind?: string;
  index: number;
}

export interface Palette {
  entries: Record<string, { text: string; doc: string; typeParams?: string[] }[] | undefined>;
  forbidden: string[];
}

export interface Source {
  text: string;
  type: string;
  origin: string;
  fits: boolean;
}

/** Points to an item of a state, or to a value in that. */
export interface Place {
  kind?: string;
  index?: number;
  node?: number;
  field?: string;
  word?: string;
  nth?: number;
  arg?: number;
}

export interface Op extends Place {
  action: string;
  text?: string;
  target?: string;
  to?: number;
  on?: boolean;
}

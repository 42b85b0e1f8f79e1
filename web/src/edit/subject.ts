// What an edit is about. The server gives keys that outlast other changes, so it is found again when its turn comes.
import type { Call, Definition, Item, Node, Place, State, Value } from "../model";
import { project } from "./store";

/** A state, an item of it, a call or node of that, or one of their values. */
export interface Subject {
  definition: Definition;
  state: State;
  item?: Item;
  call?: Call;
  arg?: number;
  node?: Node;
  field?: string;
}

export interface Found extends Subject {
  place: Place;
  value?: Value;
}

function again<T extends { key: number }>(seen: T | undefined, among: T[] | undefined): T | undefined {
  return among?.find(({ key }) => key === seen?.key);
}

/** A subject as it is now, unless it has gone. */
export function find(seen: Subject): Found | undefined {
  const definition = project.value?.trees.find(({ id }) => id === seen.definition.id);
  const state = again(seen.state, definition?.states);
  const item = again(seen.item, state?.items);
  const [call, node] = [again(seen.call, item?.calls), again(seen.node, item?.nodes)];
  const { arg, field } = seen;
  const value = call?.args[arg ?? -1] ?? node?.fields.find(({ name }) => name === field);
  if (!definition || !state || (seen.item && !item) || (seen.call && !call) || ((arg ?? field) !== undefined && !value))
    return undefined;
  const place = {
    definition: definition.id,
    state: state.id,
    kind: item?.kind,
    index: item?.index,
    word: call?.word,
    nth: call && item?.calls.filter(({ word }) => word === call.word).indexOf(call),
    arg,
    node: node && item?.nodes?.indexOf(node),
    field,
  };
  return { definition, state, item, call, arg, node, field, place, value };
}

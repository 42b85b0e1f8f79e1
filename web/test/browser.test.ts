// One file runs every browser test, so that they share a browser and a build of stgen.
import { after, afterEach, before } from "node:test";
import { debugTests } from "./debug";
import { editTests } from "./edit";
import { Rig } from "./harness";
import { keepingTests } from "./keeping";
import { legibleTests } from "./legible";
import { manualTests } from "./manual";
import { mermaidTests } from "./mermaid";
import { liveTests } from "./live";
import { soundTests } from "./sound";
import { wordTests } from "./words";

const rig = new Rig();
before(() => rig.start());
afterEach(() => rig.reset());
after(() => rig.stop());

editTests(rig);
keepingTests(rig);
soundTests(rig);
wordTests(rig);
debugTests(rig);
mermaidTests(rig);
liveTests(rig);
legibleTests(rig);
manualTests(rig);

// The Debug tab, as the rest of the page sees it.

import { warnOfStorage } from "../documents";
import { restoreFields } from "./fields";
import { restoreSolver } from "./solvers";

export { Panel } from "./panel";
export { addToSolver, openSolver, pasteSolver } from "./solvers";
export { Workspace } from "./workspace";

export const restored: Promise<unknown> = Promise.all([restoreFields(), restoreSolver()]).catch(
  warnOfStorage,
);

// Turns a source file into the body of a function, with every line where it was.
//
// Sucrase takes out the types, and turns imports into calls of `require`. Then each loop gets a call of
// `__loop(line)`, as a worker cannot be interrupted, and we could not otherwise say where a solver hangs.

import type { Node, Program } from "acorn";
import { full } from "acorn-walk";
import lazy from "./lazy.cjs";

export interface Compiled {
  source: string;
  code: string;
  /** An ES module has no `__dirname` and the like, and may have `await` outside a function. */
  isModule: boolean;
}

function parseScript(code: string, allowsAwait: boolean): Program {
  return lazy.acorn().parse(code, {
    ecmaVersion: "latest",
    locations: true,
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: allowsAwait,
    allowImportExportEverywhere: allowsAwait,
  });
}

export function compile(path: string, text: string): Compiled {
  let code = text.replace(/^\ufeff?#!.*/, "");
  let [tree, isModule]: [Program | undefined, boolean] = [undefined, path.endsWith(".mjs")];
  try {
    // An old script may count on not being in strict mode, so it is left as it is.
    if (/\.c?js$/.test(path)) tree = parseScript(code, false);
  } catch {
    isModule = true;
  }
  if (!tree) {
    // JavaScript that holds no types must not lose an import that it does not use.
    const isTyped = /ts$/.test(path);
    code = lazy.sucrase().transform(code, {
      transforms: ["typescript", "imports"],
      disableESTransforms: !isTyped,
      keepUnusedImports: !isTyped && isJavaScript(code),
    }).code;
    tree = parseScript(code, true);
  }

  const edits: [start: number, end: number, text: string][] = [];
  full(tree, (node) => {
    if (/^(While|DoWhile|For|ForIn|ForOf)Statement$/.test(node.type)) {
      const { start, end } = Reflect.get(node, "body") as Node;
      edits.push([start, start, `{__loop(${node.loc?.start.line});`], [end, end, "}"]);
    } else if (node.type === "MetaProperty" && node.meta.name === "import") {
      edits.push([node.start, node.end, "__meta"]);
    } else if (node.type === "ImportExpression") {
      edits.push([node.start, node.start, "__"]);
    } else if (node.type === "VariableDeclarator" && isModule && Reflect.get(node.id, "name") === "require") {
      // A module makes its own `require`, which would hide ours from the imports above it.
      edits.push([node.id.start, node.id.start, "__"]);
    }
  });
  let done = 0;
  const pieces = edits
    .sort((a, b) => a[0] - b[0] || a[1] - b[1])
    .map(([start, end, text]) => {
      const before = code.slice(done, start);
      done = end;
      return before + text;
    });
  return { source: text, code: pieces.join("") + code.slice(done), isModule };
}

function isJavaScript(code: string): boolean {
  try {
    return Boolean(lazy.acorn().parse(code, { ecmaVersion: "latest", sourceType: "module" }));
  } catch {
    return false;
  }
}

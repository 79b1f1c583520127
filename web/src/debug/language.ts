// Which language a solver is in, and which of its files starts it.

import { typescriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";
import type { Language } from "@codemirror/language";

export const RUNNABLE = /(?<!\.d)\.(py|[cm]?[jt]s)$/;

function countErrors(language: Language, code: string): number {
  let errors = 0;
  language.parser.parse(code).iterate({
    enter({ type }): void {
      if (type.isError) errors++;
    },
  });
  return errors;
}

/** The name for code that was pasted, by the grammar that fits it better. A `.js` file may hold TypeScript. */
export function nameFor(code: string): string {
  const [python, script] = [pythonLanguage, typescriptLanguage].map((language) =>
    countErrors(language, code),
  );
  const isScript = script < python || (script === python && /\b(console|process)\.|\brequire\(/.test(code));
  return isScript ? "solver.js" : "solver.py";
}

/** The likeliest file to start: one for day 13 of 2018 that is no test, and looks like a program. */
export function guessEntry(texts: Record<string, string>): string | undefined {
  const signs = (path: string): boolean[] => [
    !path.includes("node_modules/"),
    /(?<!\d)13(?!\d)|cart/i.test(path),
    !/20(?!18)\d\d/.test(path),
    !/test|spec/i.test(path),
    /\bprint\b|console\.log/.test(texts[path]),
    /13|main|index|sol|part/i.test(path.replace(/.*\//, "")),
  ];
  // Each sign outweighs all that follow it.
  const score = (path: string): number => signs(path).reduce((sum, has) => 2 * sum + Number(has), 0);
  const paths = Object.keys(texts).filter((path) => RUNNABLE.test(path));
  return paths.sort().sort((a, b) => score(b) - score(a))[0];
}

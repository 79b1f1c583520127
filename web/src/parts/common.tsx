// Small pieces that several tabs use.

import type { JSX } from "preact";

/** The library's messages start in lower case and have no full stop. */
export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;
}

/** As a `ref`, it scrolls to an element when that appears. On a phone it may be off the screen. */
export function scrollTo(element: Element | null): void {
  if (element) requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
}

export function Listing({ text }: { text: string }): JSX.Element {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, which the keyboard must be able to do
  return <pre tabIndex={0}>{text}</pre>;
}

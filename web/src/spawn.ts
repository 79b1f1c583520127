/** Starts a worker from a blob. One started from its own address would escape the page's content security policy. */
export function spawn(script: string): Worker {
  const source = `import ${JSON.stringify(new URL(script, location.href).href)};`;
  return new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
}

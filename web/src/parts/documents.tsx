// Choosing, renaming and deleting a document.

import type { JSX } from "preact";
import type { DocumentList } from "../documents";

export function DocumentSelect<T>({ list, label }: { list: DocumentList<T>; label: string }): JSX.Element {
  return (
    <select
      aria-label={label}
      value={list.open.value.name.value}
      onChange={(event) => list.choose(event.currentTarget.value)}
    >
      {list.names.value.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function DocumentButtons<T>({
  list,
  onSave,
}: {
  list: DocumentList<T>;
  onSave: () => void;
}): JSX.Element {
  const [name, isBuiltIn] = [list.open.value.name.value, list.open.value === list.builtIn];
  const rename = (): void => {
    const wanted = prompt(`Type a new name for “${name}”.`, name)?.trim();
    if (wanted) void list.rename(wanted);
  };
  const remove = (): void => {
    if (confirm(`Delete “${name}”? You cannot undo this.`)) void list.delete();
  };
  return (
    <div class="row">
      <button type="button" onClick={onSave}>
        Save as file
      </button>
      <button type="button" disabled={isBuiltIn} onClick={rename}>
        Rename
      </button>
      <button type="button" disabled={isBuiltIn} onClick={remove}>
        Delete
      </button>
    </div>
  );
}

export function FileButton(props: {
  label: string;
  isFolder?: boolean;
  onFiles: (files: File[]) => unknown;
}): JSX.Element {
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    props.onFiles([...(currentTarget.files ?? [])]);
    // Otherwise the browser ignores the same file when it is chosen again.
    currentTarget.value = "";
  };
  return (
    <label class="button">
      {props.label}
      <input type="file" multiple onChange={onChange} {...{ webkitdirectory: props.isFolder }} />
    </label>
  );
}

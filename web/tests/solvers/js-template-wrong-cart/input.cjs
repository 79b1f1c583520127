// biome-ignore lint/complexity/noUselessStringRaw: the map that replaces the marker has backslashes
module.exports = String.raw`@INPUT@`;

/** Adds an ID and forgets the oldest beyond `most`, since a stream may last for ever. */
export function remember(ids: Set<string>, id: string, most: number): void {
  ids.add(id);
  for (const oldest of ids) {
    if (ids.size <= most) return;
    ids.delete(oldest);
  }
}

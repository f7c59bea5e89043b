// Notices that a chosen file has changed on disk.
//
// Chromium refuses to read such a file. Firefox reads it, but keeps the size that it had: it never
// finishes the upload of a file that has shrunk, and it sends only part of one that has grown.

export const FILE_CHANGED = "the file has changed, or can no longer be read: choose it again";

// This is quick, but misses a file that has grown in Firefox.
export async function isReadableToItsEnd(file) {
  try {
    const lastByte = file.slice(-1);
    const read = await lastByte.arrayBuffer();
    return read.byteLength === lastByte.size;
  } catch {
    return false;
  }
}

// This reads all of the file, unless `signal` aborts it.
export async function hasKeptItsSize(file, signal) {
  let size = 0;
  const counter = new WritableStream({
    write(chunk) {
      size += chunk.length;
    },
  });
  try {
    await file.stream().pipeTo(counter, { signal });
    return size === file.size;
  } catch {
    return false;
  }
}

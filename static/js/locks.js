// Which tab has which work open. Only the tab that holds a work's lock adds to it.
// Where the browser has no locks, a tab trusts only the works that it made itself.

const PREFIX = "lifelab work ";

const held = new Map(); // by id: the function that releases it

/** Resolves to whether this tab holds the lock. */
export function tryLock(id) {
  if (held.has(id)) return true;
  return new Promise((resolve, reject) => {
    const hold = (lock) => {
      resolve(lock !== null);
      return lock && new Promise((release) => held.set(id, release));
    };
    navigator.locks.request(PREFIX + id, { ifAvailable: true }, hold).catch(reject);
  }).catch(() => false);
}

/** For a work that this tab has made, or has been given the lock of. */
export async function own(id) {
  if (!(await tryLock(id))) held.set(id, () => {});
}

export function unlockAllBut(...kept) {
  if (!navigator.locks) return;
  for (const [id, release] of held) {
    if (kept.includes(id)) continue;
    held.delete(id);
    release();
  }
}

export async function lockedAnywhere() {
  const locks = await navigator.locks?.query().catch(() => null);
  const names = (locks?.held ?? []).map(({ name }) => name);
  return names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
}

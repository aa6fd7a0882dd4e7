import { createRequire, Module } from 'node:module';

/**
 * Loads a CommonJS file with stand-ins for some of its dependencies, to skip those that are slow to load and
 * never called. Whoever requires the file or those dependencies later gets the real ones.
 */
export function requireWith<Exports>(file: string, standIns: Record<string, object>): Exports {
  const require = createRequire(file);
  const replaced = Object.entries(standIns).map(([name, exports]) => ({
    path: require.resolve(name),
    standIn: Object.assign(new Module(name), { exports, loaded: true }),
  }));
  const paths = [require.resolve(file), ...replaced.map(({ path }) => path)];
  const before = paths.flatMap((path) => (require.cache[path] ? [[path, require.cache[path]]] : []));
  for (const { path, standIn } of replaced) require.cache[path] = standIn;
  try {
    return require(file);
  } finally {
    for (const path of paths) delete require.cache[path];
    Object.assign(require.cache, Object.fromEntries(before));
  }
}

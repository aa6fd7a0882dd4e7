import { defineConfig, type OxlintOverride } from 'oxlint';

const BASE = ['#shared/**', '#platform/**', 'node:*'];
const DOMAINS = ['#imaging/**', '#engine/**', '#project/**', '#exchange/**'];

/** What each folder may import of the things in `GUARDED`. Imports point down this list. */
const FLOORS: Record<string, string[]> = {
  'src/renderer': ['#shared/**', '#renderer/**', 'react'],
  'src/renderer/viewer': ['#shared/**', '#renderer/**', 'react', 'cornerstone-core'],
  'src/main/desktop': [...BASE, '#workstation/**', '#desktop/**', 'electron'],
  'src/main/cli': [...BASE, '#workstation/**', '#cli/**'],
  'src/main/workstation': [...BASE, ...DOMAINS, '#workstation/**'],
  'src/main/imaging': [...BASE, '#imaging/**'],
  'src/main/engine': [...BASE, '#engine/**', '@tensorflow/**'],
  'src/main/project': [...BASE, '#project/**'],
  'src/main/exchange': [...BASE, '#exchange/**'],
  'src/main/platform': BASE,
  'src/shared': ['#shared/**'],
};
const GUARDED = [...new Set(Object.values(FLOORS).flat())];

function floorRule([folder, allowed]: [string, string[]]): OxlintOverride {
  const group = GUARDED.filter((pattern) => !allowed.includes(pattern));
  const message = `${folder} may import ${allowed.join(', ')}.`;
  return {
    files: [`${folder}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] },
  };
}

export default defineConfig({
  plugins: ['typescript', 'unicorn', 'oxc', 'import', 'react', 'jsx-a11y', 'vitest'],
  options: { typeAware: true },
  categories: { correctness: 'error' },
  rules: {
    'typescript/no-explicit-any': 'error',
    'typescript/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    'import/no-cycle': 'error',
    'react/rules-of-hooks': 'error',
    eqeqeq: 'error',
    'prefer-const': 'error',
    'max-lines': ['error', { max: 300 }],
    'vitest/require-mock-type-parameters': 'off',
    'vitest/expect-expect': ['error', { assertFunctionNames: ['expect', 'assert', 'until*'] }],
    'vitest/valid-expect': ['error', { maxArgs: 2 }], // The second names the failing case.
  },
  overrides: [
    {
      files: ['{src,scripts,bench}/**/*.{ts,tsx}'],
      rules: { 'typescript/explicit-function-return-type': ['error', { allowExpressions: true }] },
    },
    ...Object.entries(FLOORS).map(floorRule),
  ],
});

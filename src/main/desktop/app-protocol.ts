import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { protocol } from 'electron';
import { appRoot } from '#platform/app-paths.ts';

const SCHEME = 'pecline';
export const APP_ORIGIN = `${SCHEME}://app`;

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self' data:",
  "img-src 'self' blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** A page loaded from `file:` could read other files, so the renderer has a scheme of its own. Call before `ready`. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

export function serveRenderer(): void {
  protocol.handle(SCHEME, async (request) => {
    // URL has resolved every `..`, and the path is never percent-decoded, so it stays inside the folder.
    const path = join(appRoot, 'out', 'renderer', new URL(request.url).pathname);
    const body = await readFile(path).catch(() => null);
    if (!body) return new Response(null, { status: 404 });
    return new Response(body, {
      headers: {
        'Content-Type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
        'Content-Security-Policy': CONTENT_SECURITY_POLICY,
      },
    });
  });
}

import { app, session } from 'electron';

/**
 * Keeps Chromium offline and every page where it is. Call before `ready`.
 * A PACS is reached through Node's own sockets, which none of this touches.
 */
export function lockDown(): void {
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  // Proxy discovery would ask the network for a `wpad` host.
  app.commandLine.appendSwitch('no-proxy-server');

  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  });

  app.once('ready', () => {
    const { defaultSession } = session;
    // The spell checker downloads a dictionary for each of its languages.
    defaultSession.setSpellCheckerLanguages([]);
    defaultSession.setSpellCheckerEnabled(false);
    defaultSession.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
    defaultSession.setPermissionCheckHandler(() => false);
    defaultSession.on('will-download', (event) => event.preventDefault());
    defaultSession.webRequest.onBeforeRequest({ urls: ['*://*/*', 'file:///*'] }, (_details, respond) =>
      respond({ cancel: true }),
    );
  });
}

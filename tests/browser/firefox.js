// Playwright speaks a later WebDriver BiDi than Firefox ESR does. It has no options for the difference, so this
// reaches into it: look here first if Firefox fails after either is updated.

export function speakOlderBidi(browser) {
  const session = browser._connection.toImpl(browser)._browserSession;

  // Each new context is given a colour scheme by a command that Firefox lacks. No test there chooses one.
  const send = session.send.bind(session);
  session.send = async (command, ...rest) =>
    command === "emulation.setMediaFeaturesOverride" ? {} : send(command, ...rest);

  // A download is ignored unless it has an id. Each of the site's has an address of its own.
  const transport = session.connection._transport;
  const hear = transport.onmessage;
  transport.onmessage = (message) => {
    if (message.method?.startsWith("browsingContext.download"))
      message.params.download ??= message.params.url;
    hear(message);
  };
}

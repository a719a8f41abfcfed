import { connect } from "node:net";

export interface SmtpClient {
  /** `data` is dot-stuffed, and ends with the final dot. */
  send(from: string, to: string, data: Buffer): Promise<void>;
  close(): void;
}

/** A client that costs next to nothing, so that a benchmark measures the server. It awaits each reply. */
export async function openSmtpClient(port: number, password: string): Promise<SmtpClient> {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true }).setEncoding("latin1");
  let received = "";
  let waiting: ((reply: string) => void) | undefined;
  socket.on("data", (text: string) => {
    received += text;
    if (!/(?:^|\n)\d{3} [^\n]*\n$/.test(received)) return;
    waiting?.(received);
    received = "";
  });
  socket.on("error", (error) => waiting?.(error.message)).on("close", () => waiting?.("The connection closed."));

  async function say(command: string | Buffer, expected: string): Promise<void> {
    const reply = await new Promise<string>((resolve) => {
      waiting = resolve;
      socket.write(command);
    });
    if (!reply.startsWith(expected)) throw new Error(`Expected ${expected}, and got: ${reply}`);
  }

  await say("", "220");
  await say("EHLO bench.example\r\n", "250");
  await say(`AUTH PLAIN ${Buffer.from(`\0agent\0${password}`).toString("base64")}\r\n`, "235");
  return {
    async send(from, to, data) {
      await say(`MAIL FROM:<${from}>\r\n`, "250");
      await say(`RCPT TO:<${to}>\r\n`, "250");
      await say("DATA\r\n", "354");
      await say(data, "250");
    },
    close: () => socket.destroy(),
  };
}

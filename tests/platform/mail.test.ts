import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { checkMail, sendMail } from "@/lib/platform/mail";
import { bareContext } from "../support/bare-context";
import { listenOnLoopback } from "../support/loopback";

test("mail goes by SMTP to one recipient, and the check follows the server", async () => {
  const lines: string[] = [];
  let greeting = "220 ready";
  const server = createServer((socket) => {
    let inMessage = false;
    socket.write(`${greeting}\r\n`);
    createInterface(socket)
      .on("error", () => socket.destroy())
      .on("line", (line) => {
        lines.push(line);
        if (inMessage && line !== ".") return;
        inMessage = line === "DATA";
        if (socket.writable) socket.write(inMessage ? "354 go on\r\n" : "250 ok\r\n");
      });
  }).unref();
  const ctx = bareContext({
    SMTP_URL: `smtp://127.0.0.1:${await listenOnLoopback(server)}`,
    MAIL_FROM: "from@example.com",
  });

  await sendMail(ctx, {
    to: "to@example.com",
    subject: "Hello\r\nBcc: other@example.com",
    text: "The text.",
  });
  expect(lines.filter((line) => /^(MAIL|RCPT|Bcc)/.test(line))).toEqual([
    "MAIL FROM:<from@example.com>",
    "RCPT TO:<to@example.com>",
  ]);
  expect(lines).toContain("The text.");
  expect(await checkMail(ctx)).toEqual({ transport: "smtp", ok: true, problem: null });
  greeting = "554 out of service";
  expect(await checkMail(ctx)).toMatchObject({
    ok: false,
    problem: expect.stringContaining("out of service"),
  });
  server.close();
});

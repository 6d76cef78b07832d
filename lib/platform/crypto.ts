import {
  createCipheriv,
  createDecipheriv,
  createHash,
  createHmac,
  hkdfSync,
  randomBytes,
  timingSafeEqual,
} from "node:crypto";

const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/** 256 random bits, in hex so that a double click selects all of it. */
export function randomToken(): string {
  return randomBytes(KEY_BYTES).toString("hex");
}

export function secretsMatch(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(expected)));
}

/** One key for each purpose, so that nothing signed for one is valid for another. */
function deriveKey(appSecret: string, purpose: string): Buffer {
  return Buffer.from(hkdfSync("sha256", appSecret, "", purpose, KEY_BYTES));
}

export function sign(appSecret: string, purpose: string, message: string): string {
  return createHmac("sha256", deriveKey(appSecret, purpose)).update(message).digest("hex");
}

export function encrypt(appSecret: string, plainText: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", deriveKey(appSecret, "encryption"), nonce);
  const sealed = Buffer.concat([cipher.update(plainText, "utf8"), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString("base64");
}

export function decrypt(appSecret: string, encrypted: string): string {
  const bytes = Buffer.from(encrypted, "base64");
  const key = deriveKey(appSecret, "encryption");
  const decipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(0, NONCE_BYTES));
  decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
  return Buffer.concat([
    decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)),
    decipher.final(),
  ]).toString();
}

export const CONNECTIONS = 8;
export const FROM = "research@labs.example";

export interface Reader {
  address: string;
  name: string;
}

/** Something that takes one email for many readers, stores it durably and relays it to the sink. */
export interface Sender {
  /** Resolves once everything is durably stored. */
  submit(): Promise<void>;
  /** SIGKILL, then a new start on the same data. */
  killAndRestart(): Promise<void>;
  isDrained(): Promise<boolean>;
  stop(): Promise<void>;
}

export interface Setup {
  folder: string;
  sinkPort: number;
  readers: Reader[];
  /** A whole message in which `READER_ADDRESS` and `READER_NAME` stand for the reader's. */
  template: string;
}

export function makeReaders(count: number): Reader[] {
  return Array.from({ length: count }, (_, index) => ({
    address: `reader${index}@readers.example`,
    name: `Reader ${index}`,
  }));
}

export function personalise(template: string, { address, name }: Reader): Buffer {
  return Buffer.from(template.replaceAll("READER_ADDRESS", address).replaceAll("READER_NAME", name));
}

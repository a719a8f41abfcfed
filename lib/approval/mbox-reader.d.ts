declare module "mbox-reader" {
  export function mboxReader(source: NodeJS.ReadableStream): AsyncGenerator<{ content: Buffer; time: Date | false }>;
}

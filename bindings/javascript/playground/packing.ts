// Bytes as short text: gzip, and then the Base64 that a link can hold.

type Bytes = Uint8Array<ArrayBuffer>;

async function filter(bytes: Bytes, stream: GenericTransformStream): Promise<Bytes> {
  const filtered = new Blob([bytes]).stream().pipeThrough(stream);
  return new Uint8Array(await new Response(filtered).arrayBuffer());
}

export async function pack(bytes: Bytes): Promise<string> {
  const packed = await filter(bytes, new CompressionStream("gzip"));
  return packed.toBase64({ alphabet: "base64url", omitPadding: true });
}

export async function unpack(text: string): Promise<Bytes> {
  return filter(
    Uint8Array.fromBase64(text, { alphabet: "base64url" }),
    new DecompressionStream("gzip"),
  );
}

const WORDS =
  `the of and to in a is that for it as with was on be by at this have from or one had not but what all were when we there can an your which
their said if do will each about how up out them then many some so these would other into has more two like see time could no make than first been
its who now people my made over did down only way find use may water long little very after words called just where most know get through back much
before go good new write our used me too any day same right look think also around another came come work three must because does part even place
well such here take why things help put years different away again off went old number great tell small every found still between name should home
big give air line set own under read last never us left end along while might next sound below saw something thought both few those always looked
show large often together asked house world going want school important until form food keep children feet land side without once animals life
enough took sometimes four head above kind began almost live page got earth need far hand high year light parts country night following picture
being study second eyes soon times story since white days ever paper hard near better best across during today others however sure means knew try
told young miles sun ways whole hear example heard several change answer room against top turned learn point city play toward five using usually
garden harvest orchard seedling compost trellis rainfall frost meadow hedgerow market kitchen recipe season growers weather cuttings roots blossom
customers budget survey quarter results method evidence trial average growth pricing launch design research library council river bridge museum`.split(
    /\s+/,
  );

export interface SampleEmail {
  subject: string;
  markdown: string;
  text: string;
  html: string;
}

/** Repeatable numbers from 0 to 1. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/**
 * A newsletter that differs for each seed, with headings, links, figures and a greeting to merge. Its text and HTML
 * parts come to about `bytes` together. It has one rare word, `lot` followed by the seed.
 */
export function sampleEmail(seed: number, bytes = 20_000, greeting = "Hello,"): SampleEmail {
  const random = seededRandom(seed);
  const upTo = (count: number): number => Math.floor(random() * count);
  const words = (count: number): string =>
    Array.from({ length: count }, () => WORDS[Math.floor(random() ** 1.6 * WORDS.length)]).join(" ");
  const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
  const sentence = (): string =>
    `${capital(words(4 + upTo(8)))}${[",", " (in 2026)", ` by ${upTo(90) + 5}%,`, "’s", ":", ""][upTo(6)]} ${words(4 + upTo(8))}.`;
  const style = 'style="margin:0 0 16px;font-size:16px;line-height:1.5;color:#222222"';
  const opening = `This is lot${seed} of our notes.`;
  const [markdown, text, html] = [
    [greeting, opening],
    [greeting, opening],
    [`<p ${style}>${greeting}</p>`, `<p ${style}>${opening}</p>`],
  ];
  for (let size = 400, section = 0; size < bytes; section++) {
    const [heading, label] = [capital(words(3 + upTo(3))), words(3)];
    const [first, second] = [`${sentence()} ${sentence()} ${sentence()}`, `${sentence()} ${sentence()}`];
    const url = `https://garden.example/notes/${seed}/${section}?utm_source=email`;
    const plain = `${heading}\n\n${first}\n\n${second} Read ${label} (${url}).`;
    const markup = `<h2 style="margin:24px 0 8px;font-size:20px">${heading}</h2>\n<p ${style}>${first}</p>\n<p ${style}>${second} Read <a href="${url}">${label}</a>.</p>`;
    markdown.push(`## ${heading}\n\n${first}\n\n${second} Read [${label}](${url}).`);
    text.push(plain);
    html.push(markup);
    size += plain.length + markup.length;
  }
  return {
    subject: `${capital(words(5))}, issue ${seed}`,
    markdown: markdown.join("\n\n"),
    text: text.join("\n\n"),
    html: `<!doctype html><html lang="en"><body><table width="600" align="center"><tr><td>\n${html.join("\n")}\n</td></tr></table></body></html>`,
  };
}

/** A list as a CSV file, in chunks and in no order, with a different name for nearly everybody. */
export function* listCsv(members: number): Generator<Buffer> {
  const random = seededRandom(members);
  const name = (): string =>
    (WORDS[Math.floor(random() * WORDS.length)] ?? "").replace(/^./, (letter) => letter.toUpperCase());
  yield Buffer.from("email,name,city\n");
  for (let start = 0; start < members; start += 1000) {
    const indexes = Array.from({ length: Math.min(1000, members - start) }, (_, offset) => start + offset);
    yield Buffer.from(
      indexes
        .map(
          (index) =>
            `${index === 0 ? "first" : name().toLowerCase()}.${index}@readers.example,${name()}ley ${name()}son,${name()}ford\n`,
        )
        .join(""),
    );
  }
}

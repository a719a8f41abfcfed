import { shorten } from "@/lib/base/text";
import { readTimes, type TimeSettings } from "./read-times";
import { citableLines, unreadTimes, type Reading } from "./reading";

const MOST_EVENTS = 200;
const STAMP_WITHIN = 100;
const DATE = String.raw`\d{1,4}[/.-]\d{1,2}[/.-]\d{2,4}|\d{1,2} [A-Za-z]{3,9},? \d{4}|[A-Za-z]{3,9} \d{1,2},? \d{4}`;
const CLOCK = String.raw`\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AaPp][Mm]\b)?(?:Z\b|\s?(?:UTC|GMT)(?:[+-]\d\d?(?::?\d\d)?)?|\s?[+-]\d\d:?\d\d)?`;
const TIME = String.raw`(?<time>(?:${DATE})(?:T|,? (?:at )?)${CLOCK})`;
// A stamp opens the line or follows the speaker's name. A time later in a message is only something that was said.
const STAMPED = new RegExp(
  String.raw`^(?<speaker>[^\s:\d[(]+(?: [^\s:\d[(]+){0,2}?[\s,—–-]+)??[[(]?${TIME}[\])]?[\s:—–-]*`,
);

/** Pasted chat. A message whose stamp has a date goes on the timeline. */
export function readChat(name: string, text: string, settings: TimeSettings): Reading {
  const lines = citableLines(text);
  const messages = lines.flatMap((written, index) => {
    const stamp = STAMPED.exec(written.trim().slice(0, STAMP_WITHIN).replace(/\s/g, " "));
    if (!stamp?.groups?.time) return [];
    const speaker = stamp.groups.speaker?.replace(/[\s,—–-]+$/, "");
    const said = written.trim().slice(stamp[0].length) || lines[index + 1]?.trim();
    return { line: index + 1, text: stamp.groups.time, said: [speaker, said].filter(Boolean).join(": ") };
  });
  const times = readTimes(
    messages.map((message) => message.text),
    settings,
  );
  const stamped = messages.map((message, index) => ({ ...message, read: times[index] }));
  const events = stamped.flatMap(({ read, line, said }) =>
    read && "at" in read ? { at: read.at, kind: "message", text: shortenAtWord(said), line } : [],
  );
  const { notes, needs } = unreadTimes(name, stamped);
  if (events.length > MOST_EVENTS) notes.push(`${name}: only its first ${MOST_EVENTS} messages are on the timeline.`);
  return { lines, events: events.slice(0, MOST_EVENTS), notes, needs };
}

/** Half of an address or a key would slip past redaction, so a word is kept whole or not at all. */
function shortenAtWord(text: string): string {
  const short = shorten(text, 240);
  return short === text ? text : `${short.slice(0, Math.max(0, short.lastIndexOf(" ")))} …`;
}

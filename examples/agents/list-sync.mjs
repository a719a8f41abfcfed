// Keeps a list and a customer database in step: unsubscribes come back, and subscribers go out. A JSON file stands in
// for the database. Set NINELINK_URL, and NINELINK_TOKEN to a sync token.
//
//   node list-sync.mjs LIST DATABASE.json [--once]
import { readFile, rename, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { Ninelink } from "ninelink/client";

const HOUR_MS = 60 * 60 * 1000;

const [list, file, once] = process.argv.slice(2);
const ninelink = new Ninelink({ url: process.env.NINELINK_URL, token: process.env.NINELINK_TOKEN });

async function takeUnsubscribes(database) {
  const byAddress = new Map(database.customers.map((customer) => [customer.email.toLowerCase(), customer]));
  let page;
  do {
    page = await ninelink.feed(database.cursor);
    const added = page.items.filter(({ type }) => type === "suppression.added");
    for (const address of added.flatMap(({ data }) => data.addresses)) {
      if (byAddress.has(address)) byAddress.get(address).subscribed = false;
    }
    database.cursor = page.cursor;
  } while (page.hasMore);
}

async function sync() {
  const database = JSON.parse(await readFile(file, "utf8"));
  await takeUnsubscribes(database);
  // The cursor is saved together with what it covers, so a crash loses no unsubscribe.
  await writeFile(`${file}.new`, JSON.stringify(database, null, 2));
  await rename(`${file}.new`, file);

  const members = database.customers.filter(({ subscribed }) => subscribed).map(({ email, name }) => ({ email, name }));
  const { count, skipped } = await ninelink.replaceList(list, members);
  console.log(`${list} has ${count} addresses`);
  for (const { value, reason } of skipped) console.log(`  Skipped ${value}: ${reason}`);
}

await sync();
while (!once) {
  await sleep(HOUR_MS);
  await sync().catch((error) => console.error(error.message));
}

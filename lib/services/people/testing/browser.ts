import type { Installation } from "@/lib/server/testing/installation";

export const PASSWORD = "a long test password";

export const secretOf = (link: string) => link.split("#")[1]!;

/** Calls the API as a page does: from the same origin, keeping its cookie. */
export function openBrowser({ call: send, origin }: Installation) {
  const self = {
    cookie: "",
    async call(route: string, payload?: unknown, headers: Record<string, string> = {}) {
      const answer = await send(null, route, payload, { origin, cookie: self.cookie, ...headers });
      const [set] = answer.headers.getSetCookie();
      if (set) self.cookie = set.split(";")[0]!;
      return answer;
    },
    me: () => self.call("GET /me"),
    signIn: (email: string, password = PASSWORD) => self.call("POST /session", { email, password }),
    join: (link: string, email: string, password = PASSWORD) =>
      self.call("POST /sign-in-links/spend", { secret: secretOf(link), name: "Robin", email, password }),
    async operate(request: object) {
      const asked = await self.call("POST /operations", request);
      return asked.status < 300 ? self.call(`POST /operations/${asked.body.id}/confirm`) : asked;
    },
  };
  return self;
}

/** A browser in which a new person has signed in. */
export async function newPerson(ninelink: Installation, role: string, email: string) {
  const browser = openBrowser(ninelink);
  await browser.join((await ninelink.operate({ action: "invitePerson", name: "Robin", role })).path, email);
  return Object.assign(browser, { id: (await browser.me()).body.id as string });
}

import { addressInHost, hostOf, isPublicAddress, siteOf } from "@/lib/rules/hosts";
import { restOfSentence } from "@/lib/rules/scan/context";
import { unlessDiscussed } from "@/lib/rules/scan/mention";
import { anyOf, either, list, type Rule } from "@/lib/rules/scan/sign";

/** The reader is told how to run something, so the loopback address is the reader's own. */
export const ON_OWN_MACHINE =
  /\b(?:locally|self-host\w*|your (?:own )?(?:laptop|machine|computer)|(?:run|serve|listen|bind|install|expose)(?:s|ning|ing)?|by default|endpoint)\b/i;

/** Private places written in the text, which no client turns into a link. Links are judged by `privateTarget`. */
export const privateLinks: Rule = {
  category: "privateLinks",
  fix: "Link to an address that a reader can open from anywhere.",
  signs: [
    {
      id: "private-place",
      name: "an address that readers cannot open",
      examples: {
        leak: "Your report is at localhost:3000/reports/4",
        lookalike: "To run it on your own laptop, open localhost:11434 in a browser.",
      },
      pattern: either(
        "",
        /(?<![\w/.@-])(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?::\d{2,5}\b|(?=\/\w))[^\s,)]{0,200}/,
        /(?<![\w/.@-])(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d{1,3}\.\d{1,3}(?::\d{2,5})?\/[a-z][^\s,)]{0,200}/,
        /(?<![\w/.@-])(?:(?:[a-z0-9-]{1,40}\.){1,5}(?:internal|local|corp|lan)\b|staging\.(?:[a-z0-9-]{1,40}\.){1,3}[a-z]{2,12})(?::\d{2,5}\b|(?=\/\w))[^\s,)]{0,200}/,
        /\b(?:file:\/\/\/?|sandbox:\/)[\w~][^\s,)]{0,200}|(?<![\w\\])\\\\[\w.-]{2,60}\\\w[^\s,)]{0,200}|\b[C-H]:\\Users\\[^\s,)]{1,200}/,
      ),
      weigh: (match) =>
        /^(?:localhost|127|0)/.test(match.value) && ON_OWN_MACHINE.test(restOfSentence(match))
          ? "pass"
          : unlessDiscussed(match),
    },
  ],
};

const LOCAL_SCHEME =
  /^(?:file|sandbox|javascript|vbscript|blob|about|chrome-extension|vscode|smb|view-source|webpack):|^data:text\/html|^[a-z]:[\\/]|^\\\\|^(?:~|\/(?:Users|home|tmp|mnt|var|private))\//i;
const PRIVATE_NAME =
  /(?:^|\.)(?:localhost|local|localdomain|internal|intranet|intra|private|lan|corp|home|home\.arpa|test|invalid|svc|consul|docker)$/;

/** Tunnels to a developer's machine, names that resolve to one, and previews of a deployment. */
const TEMPORARY_HOST = either(
  "",
  String.raw`(?:^|\.)${anyOf(list("lvh.me localtest.me nip.io sslip.io xip.io"))}$`,
  String.raw`(?<!^www)\.${anyOf(list("ngrok.io ngrok.app ngrok.dev ngrok-free.app ngrok-free.dev trycloudflare.com loca.lt localtunnel.me serveo.net lhr.life devtunnels.ms app.github.dev gitpod.io replit.dev ts.net ddev.site lndo.site"))}$`,
  /--[\w-]+\.netlify\.app$|(?:-git-[\w-]+|-(?=[a-z]*\d)[a-z0-9]{9}-[\w-]+)\.vercel\.app$|^[0-9a-f]{8}\.[\w-]+\.pages\.dev$|(?:^|[.-])pr-?\d+[.-]|^internal-[\w.-]+\.elb\.amazonaws\.com$/,
);

const DEVELOPMENT_PORT = /^https?:\/\/[^/:?#]+:(?:300\d|4200|5000|5173|8000)(?:[/?#]|$)/;
const NEVER_PUBLIC =
  /(?:^|[.-])(?:staging|stg|preprod|pre-prod|nonprod|uat|intranet)\d{0,2}(?:[.-]|$)|(?:^|\.)(?:internal|stage)(?:\.|$)|\.corp(?:\.|$)/;
const SOMETIMES_PUBLIC =
  /(?:^|[.-])(?:dev|develop|development|test|testing|qa|stage|sandbox|preview|int|internal|corp)\d{0,2}(?:[.-]|$)/;

export interface PrivateTarget {
  name: string;
  weight: "block" | "warn";
}

const blocking = (name: string): PrivateTarget => ({ name, weight: "block" });

/** On these the customer chooses the first label, so it is read as a subdomain would be. */
const APP_PLATFORM = new RegExp(
  String.raw`\.${anyOf(list("herokuapp.com vercel.app netlify.app fly.dev onrender.com azurewebsites.net amazonaws.com run.app railway.app web.app workers.dev pages.dev"))}$`,
);
const PART_OF_DEPLOYMENT = /\b(?:qa|stage|internal|api|app|admin|web|cdn|cms|dashboard)\b/;

/** Many public sites are named dev or test, so that alone blocks only on the sender's own site. */
function judgeEnvironment(host: string, ownSites: ReadonlySet<string>): PrivateTarget | undefined {
  if (!NEVER_PUBLIC.test(host) && !SOMETIMES_PUBLIC.test(host)) return undefined;
  const site = siteOf(host);
  const isOnPlatform = APP_PLATFORM.test(host);
  const labels = isOnPlatform ? host.split(".").slice(0, -2).join(".") : host.slice(0, -site.length - 1);
  if (NEVER_PUBLIC.test(labels) || /-staging\.|^staging-/.test(site)) return blocking("a staging host");
  if (!SOMETIMES_PUBLIC.test(labels)) return undefined;
  const namesDeployment = isOnPlatform
    ? /-(?:dev|test|qa)$/.test(labels)
    : /[.-]/.test(labels) && PART_OF_DEPLOYMENT.test(labels);
  return { name: "a development host", weight: ownSites.has(site) || namesDeployment ? "block" : "warn" };
}

/** Says why readers could not open a link, if they could not. */
export function privateTarget(url: string, ownSites: ReadonlySet<string>): PrivateTarget | undefined {
  if (!url.startsWith("http")) {
    const target = url.replace(/[\s\p{Cc}]/gu, "");
    if (LOCAL_SCHEME.test(target)) return blocking("a target that works only on its author's machine");
    if (/^chrome:/i.test(target)) return { name: "a browser's own page, which no link can open", weight: "warn" };
  }
  const host = hostOf(/^(?:localhost|[\d.]{7,15})[:/]/.test(url) ? `http://${url}` : url);
  if (host === "" || !/^\s*(?:https?:|ftp:|wss?:|\/\/|www\.|localhost|\d)/i.test(url)) return undefined;
  const address = addressInHost(host);
  if (address) return isPublicAddress(address) ? undefined : blocking("a loopback or private address");
  if (/^(?:www|https?)$/.test(host)) return { name: "a mistyped address", weight: "warn" };
  if (PRIVATE_NAME.test(host) || /^[a-z][\w-]*$/.test(host)) return blocking("a host on a private network");
  if (DEVELOPMENT_PORT.test(url)) return blocking("the port of a development server");
  return TEMPORARY_HOST.test(host) ? blocking("a tunnel or a preview deployment") : judgeEnvironment(host, ownSites);
}

import { domainToASCII } from "node:url";

/** Whether a URL's host is one of `hosts` or under one. `*.example.com` leaves out example.com itself. */
export function isHostWithin(hostname: string, hosts: string[]): boolean {
  const host = hostname.replace(/\.$/, "");
  return hosts.some((entry) => {
    if (entry === "*") return true;
    const domain = domainToASCII(entry.replace(/^\*\./, ""));
    return host.endsWith(`.${domain}`) || (host === domain && !entry.startsWith("*"));
  });
}

export function isLoopbackHost(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);
}

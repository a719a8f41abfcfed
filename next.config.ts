import type { NextConfig } from "next";

const POLICY = [
  "default-src 'self'",
  // Static pages cannot carry a nonce, and only the development server needs eval.
  `script-src 'self' 'unsafe-inline'${process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : ""}`,
  "style-src 'self' 'unsafe-inline'",
  // An email's preview inherits this policy. Its own blocks remote images until the reader asks for them.
  "img-src 'self' data: https: http:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
];

const HEADERS = [
  { key: "Content-Security-Policy", value: POLICY.join("; ") },
  { key: "Referrer-Policy", value: "same-origin" },
  { key: "X-Content-Type-Options", value: "nosniff" },
];

const config: NextConfig = {
  agentRules: false,
  devIndicators: false,
  poweredByHeader: false,
  images: { unoptimized: true },
  // `npm test` checks the types, so a build need not do it again.
  typescript: { ignoreBuildErrors: true },
  experimental: { agentUpgrade: false, optimizePackageImports: ["radix-ui"] },
  headers: async () => [{ source: "/:path*", headers: HEADERS }],
  redirects: async () => [{ source: "/settings", destination: "/settings/account", permanent: false }],
};

export default config;

import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** Writes a self-signed certificate and its key into `folder`, and returns their paths. */
export function writeCertificate(folder: string, subjectAltName = "IP:127.0.0.1") {
  const files = { cert: join(folder, "cert.pem"), key: join(folder, "key.pem") };
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=${subjectAltName}`;
  execFileSync("openssl", [...request.split(" "), "-out", files.cert, "-keyout", files.key], { stdio: "ignore" });
  return files;
}

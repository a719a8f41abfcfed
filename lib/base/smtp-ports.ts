/** Where TLS starts with the first byte. SES and Resend offer 2465 for networks that block 465. */
export const IMPLICIT_TLS_PORTS = [465, 2465];

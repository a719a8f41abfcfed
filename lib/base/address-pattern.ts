/** A text without one holds no address, which is much quicker to tell. */
export const AT_SIGN = /[@＠]|%(?:25)?40|&#64;/;

/** Finds addresses in running text. It is wider than a valid address: it also takes one that is encoded or cut short. */
export const ADDRESS_IN_TEXT =
  /(?<![\p{L}\p{N}_.%+-])(?:"[^"\n@]{1,64}"|[\p{L}\p{N}_.%+-][\p{L}\p{M}\p{N}_.%+'=#-]{0,127})(?:[@＠]|%40|&#64;)(?=[\d.-]{0,64}\p{L})[\p{L}\p{M}\p{N}-]{1,63}(?:\.[\p{L}\p{M}\p{N}-]{1,63}){0,10}/gu;

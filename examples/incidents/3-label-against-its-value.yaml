id: label-against-its-value
title: A grant was labelled expired with 17.4 hours left
reconstruction: >-
  Rebuilt from the facts in the public account “The Tests Passed. The Contract Was Wrong.” The two instants of the
  second row are made up, one second apart as it describes, and the exhibit is a paraphrase.
summary: >-
  A permission gate sorted its refusals by a status field, as its specification told it to, and 366 tests agreed. A
  reviewer then asked what showed that status to be true. The numbers on the same row said otherwise.

labelledValues:
  - label: TTL_EXPIRED
    measure: ttl_remaining_hours
    value: 17.4
    holdsWhen: below
    limit: 0
    link: requirement
  # After the second repair, rounding to two decimals hid an expiry of one second.
  - label: NOT_EXPIRED
    measure: the time of the decision
    value: 2026-08-01T12:00:01Z
    holdsWhen: atMost
    limit: 2026-08-01T12:00:00Z
  - label: TTL_EXPIRED
    measure: ttl_remaining_hours
    value: NaN
    holdsWhen: below
    limit: 0

lineage:
  - link: conversation
    result: pass
    note: A reader had asked for raw values in place of derived labels.
  - link: requirement
    output: 9f3dda8c
    result: pass
    note: The specification was frozen and hashed before the code was written.
  - link: code
    inputs: { requirement: 9f3dda8c }
    result: pass
    note: All 366 tests were green.

exhibits:
  - name: frozen-rule.md
    text: |
      The status field decides which class a refusal falls in.
      The hours that remain may be consulted to back it up.

claims:
  - conclusion: The specification let the status field decide, so the code was faithful to a wrong rule.
    standing: supported
    quote: The status field decides which class a refusal falls in.
    exhibit: frozen-rule.md
  - conclusion: The third specification, which compares the two instants, is right.
    standing: notEstablished

unknowns:
  - What an independent reviewer would make of the third specification. Only its makers have tried it.

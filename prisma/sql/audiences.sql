-- The few blocks of members that wait for a sieve.
CREATE INDEX "MemberBlock_bare_idx" ON "MemberBlock"("generation") WHERE "sieve" IS NULL;

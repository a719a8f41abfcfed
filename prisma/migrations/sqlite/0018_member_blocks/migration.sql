-- CreateTable
CREATE TABLE "MemberBlock" (
    "generation" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "sieve" BLOB,

    PRIMARY KEY ("generation", "after")
);
-- The few blocks of members that wait for a sieve.
CREATE INDEX "MemberBlock_bare_idx" ON "MemberBlock"("generation") WHERE "sieve" IS NULL;

-- Each stored list starts as one block, and the server then makes its sieves.
INSERT INTO "MemberBlock" ("generation", "after") SELECT DISTINCT "generation", '' FROM "Audience";

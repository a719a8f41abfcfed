-- CreateTable
CREATE TABLE "MemberBlock" (
    "generation" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "sieve" BYTEA,

    CONSTRAINT "MemberBlock_pkey" PRIMARY KEY ("generation","after")
);
ALTER TABLE "MemberBlock" ALTER COLUMN "after" TYPE TEXT COLLATE "C";
-- The few blocks of members that wait for a sieve.
CREATE INDEX "MemberBlock_bare_idx" ON "MemberBlock"("generation") WHERE "sieve" IS NULL;

-- Each stored list starts as one block, and the server then makes its sieves.
INSERT INTO "MemberBlock" ("generation", "after") SELECT DISTINCT "generation", '' FROM "Audience";

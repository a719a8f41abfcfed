-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "Audience" (
    "id" TEXT NOT NULL,
    "generation" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "fields" TEXT NOT NULL,
    "syncedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Audience_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AudienceMember" (
    "generation" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "fields" TEXT NOT NULL,

    CONSTRAINT "AudienceMember_pkey" PRIMARY KEY ("generation","address")
);

-- CreateTable
CREATE TABLE "LooseGeneration" (
    "generation" TEXT NOT NULL,
    "audienceId" TEXT NOT NULL,
    "rows" INTEGER NOT NULL,
    "keepUntil" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "LooseGeneration_pkey" PRIMARY KEY ("generation")
);

-- CreateTable
CREATE TABLE "Suppression" (
    "key" TEXT NOT NULL,
    "address" TEXT,
    "scope" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "seq" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Suppression_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Setting" (
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "contracts" TEXT,
    "createdAt" DOUBLE PRECISION NOT NULL,
    "revokedAt" DOUBLE PRECISION,

    CONSTRAINT "Token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Operation" (
    "id" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "shown" TEXT NOT NULL,
    "requesterId" TEXT NOT NULL,
    "expiresAt" DOUBLE PRECISION NOT NULL,
    "usedAt" DOUBLE PRECISION,

    CONSTRAINT "Operation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Contract" (
    "id" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "latestVersion" INTEGER NOT NULL,
    "approvedVersion" INTEGER,
    "createdAt" DOUBLE PRECISION NOT NULL,
    "importedEmails" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Contract_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ContractVersion" (
    "contractId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "document" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "proposedById" TEXT NOT NULL,
    "proposedByName" TEXT NOT NULL,
    "proposedAt" DOUBLE PRECISION NOT NULL,
    "approvedAt" DOUBLE PRECISION,
    "approvedByName" TEXT,
    "baseVersion" INTEGER,
    "declinedAt" DOUBLE PRECISION,
    "declinedByName" TEXT,
    "declineReason" TEXT,

    CONSTRAINT "ContractVersion_pkey" PRIMARY KEY ("contractId","version")
);

-- CreateTable
CREATE TABLE "Correction" (
    "id" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "contractId" TEXT NOT NULL,
    "quote" TEXT NOT NULL,
    "planId" TEXT,
    "excerpt" TEXT,
    "isExcerptGeneric" BOOLEAN NOT NULL,
    "state" TEXT NOT NULL,
    "holds" BOOLEAN NOT NULL,
    "filedById" TEXT NOT NULL,
    "filedByName" TEXT NOT NULL,
    "isRelayed" BOOLEAN NOT NULL,
    "filedAt" DOUBLE PRECISION NOT NULL,
    "enforcedVersion" INTEGER,
    "closedAt" DOUBLE PRECISION,
    "closedByName" TEXT,

    CONSTRAINT "Correction_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Citation" (
    "contractId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "correctionId" TEXT NOT NULL,

    CONSTRAINT "Citation_pkey" PRIMARY KEY ("correctionId","contractId","version")
);

-- CreateTable
CREATE TABLE "PastEmail" (
    "seq" INTEGER NOT NULL,
    "contractId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "sentAt" DOUBLE PRECISION,

    CONSTRAINT "PastEmail_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Attestation" (
    "contractId" TEXT NOT NULL,
    "link" TEXT NOT NULL,
    "fact" TEXT NOT NULL,

    CONSTRAINT "Attestation_pkey" PRIMARY KEY ("contractId","link")
);

-- CreateTable
CREATE TABLE "Event" (
    "receiptIndex" INTEGER NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "planSeq" INTEGER,
    "position" INTEGER,
    "retryAt" DOUBLE PRECISION,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("receiptIndex")
);

-- CreateTable
CREATE TABLE "WebhookToken" (
    "token" TEXT NOT NULL,
    "bodyDigest" TEXT NOT NULL,
    "expiresAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "WebhookToken_pkey" PRIMARY KEY ("token")
);

-- CreateTable
CREATE TABLE "Erasure" (
    "address" TEXT NOT NULL,
    "id" TEXT NOT NULL,

    CONSTRAINT "Erasure_pkey" PRIMARY KEY ("address")
);

-- CreateTable
CREATE TABLE "Incident" (
    "seq" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "importDigest" TEXT NOT NULL,
    "planId" TEXT,
    "openedAt" DOUBLE PRECISION NOT NULL,
    "openedBy" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "packet" TEXT NOT NULL,
    "contractId" TEXT,
    "title" TEXT NOT NULL,
    "isReconstruction" BOOLEAN NOT NULL,
    "firstFailedLink" TEXT,
    "contradictions" INTEGER NOT NULL,
    "occurredAt" DOUBLE PRECISION NOT NULL,
    "judgedVersion" INTEGER,

    CONSTRAINT "Incident_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "IncidentReason" (
    "incidentSeq" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "occurredAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "IncidentReason_pkey" PRIMARY KEY ("incidentSeq","reason")
);

-- CreateTable
CREATE TABLE "FixClaim" (
    "seq" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "complaintKind" TEXT NOT NULL,
    "complaintId" TEXT NOT NULL,
    "contractId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "claimantId" TEXT NOT NULL,
    "claimantName" TEXT NOT NULL,
    "claimedAt" DOUBLE PRECISION NOT NULL,
    "observedSeq" INTEGER,
    "observedBy" TEXT,
    "observedAt" DOUBLE PRECISION,

    CONSTRAINT "FixClaim_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Person" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL,
    "role" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Person_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Credential" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Credential_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SignInLink" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "name" TEXT,
    "personId" TEXT,
    "issuerId" TEXT NOT NULL,
    "expiresAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "SignInLink_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SignInTally" (
    "key" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "resetsAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "SignInTally_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Plan" (
    "seq" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "contractId" TEXT NOT NULL,
    "contractVersion" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "list" TEXT,
    "via" TEXT NOT NULL,
    "submitterId" TEXT NOT NULL,
    "submitterName" TEXT NOT NULL,
    "submissionDigest" TEXT NOT NULL,
    "submittedAt" DOUBLE PRECISION NOT NULL,
    "subject" TEXT NOT NULL,
    "sender" TEXT NOT NULL,
    "artifactDigest" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "blockedBy" TEXT NOT NULL,
    "warnings" INTEGER NOT NULL,
    "editionKey" TEXT NOT NULL,
    "edition" INTEGER,
    "envelope" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "startAt" DOUBLE PRECISION NOT NULL,
    "notAfter" DOUBLE PRECISION NOT NULL,
    "releaseAt" DOUBLE PRECISION,
    "dueAt" DOUBLE PRECISION,
    "closedAt" DOUBLE PRECISION,
    "capability" TEXT,
    "transport" TEXT,
    "holdCause" TEXT,
    "holdDetail" TEXT,
    "stopFindings" TEXT,
    "countedAt" DOUBLE PRECISION NOT NULL,
    "reserved" INTEGER NOT NULL,
    "targeted" INTEGER NOT NULL,
    "open" INTEGER NOT NULL,
    "providerAccepted" INTEGER NOT NULL DEFAULT 0,
    "delivered" INTEGER NOT NULL DEFAULT 0,
    "failed" INTEGER NOT NULL DEFAULT 0,
    "suppressed" INTEGER NOT NULL,
    "skipped" INTEGER NOT NULL,
    "cancelled" INTEGER NOT NULL DEFAULT 0,
    "outcomeUnknown" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Plan_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "planSeq" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "contractId" TEXT NOT NULL,
    "edition" INTEGER,
    "address" TEXT NOT NULL,
    "fields" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "countedAt" DOUBLE PRECISION NOT NULL,
    "dueAt" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "attemptedAt" DOUBLE PRECISION,
    "attemptBy" TEXT,
    "failureClass" TEXT,
    "reply" TEXT,
    "providerMessageId" TEXT,
    "uncertainSince" DOUBLE PRECISION,
    "report" TEXT,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("planSeq","position")
);

-- CreateTable
CREATE TABLE "Usage" (
    "contractId" TEXT NOT NULL,
    "startsAt" DOUBLE PRECISION NOT NULL,
    "reserved" INTEGER NOT NULL,

    CONSTRAINT "Usage_pkey" PRIMARY KEY ("contractId","startsAt")
);

-- CreateTable
CREATE TABLE "Tally" (
    "startsAt" DOUBLE PRECISION NOT NULL,
    "contractId" TEXT NOT NULL,
    "clause" TEXT NOT NULL,
    "plans" INTEGER NOT NULL,

    CONSTRAINT "Tally_pkey" PRIMARY KEY ("startsAt","contractId","clause")
);

-- CreateTable
CREATE TABLE "Receipt" (
    "index" INTEGER NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "kind" TEXT NOT NULL,
    "contractId" TEXT,
    "planId" TEXT,
    "subjectId" TEXT,
    "line" TEXT NOT NULL,
    "leafHash" TEXT NOT NULL,

    CONSTRAINT "Receipt_pkey" PRIMARY KEY ("index")
);

-- CreateTable
CREATE TABLE "Record" (
    "receiptIndex" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "salt" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "address" TEXT,

    CONSTRAINT "Record_pkey" PRIMARY KEY ("receiptIndex","position")
);

-- CreateTable
CREATE TABLE "Subtree" (
    "level" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "Subtree_pkey" PRIMARY KEY ("level","position")
);

-- CreateTable
CREATE TABLE "Review" (
    "planSeq" INTEGER NOT NULL,
    "outcome" TEXT NOT NULL,
    "reviewerName" TEXT NOT NULL,
    "reviewedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Review_pkey" PRIMARY KEY ("planSeq")
);

-- CreateTable
CREATE TABLE "Broker" (
    "id" TEXT NOT NULL,
    "aliveAt" DOUBLE PRECISION NOT NULL,
    "attempts" TEXT NOT NULL,

    CONSTRAINT "Broker_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Pause" (
    "scope" TEXT NOT NULL,
    "byName" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Pause_pkey" PRIMARY KEY ("scope")
);

-- CreateTable
CREATE TABLE "IdempotencyKey" (
    "key" TEXT NOT NULL,
    "requestDigest" TEXT NOT NULL,
    "seed" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "IdempotencyKey_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Destination" (
    "id" TEXT NOT NULL,
    "settings" TEXT NOT NULL,
    "createdAt" DOUBLE PRECISION NOT NULL,
    "cursor" INTEGER NOT NULL,
    "dueAt" DOUBLE PRECISION NOT NULL,
    "turn" INTEGER NOT NULL,
    "failures" INTEGER NOT NULL,
    "lastError" TEXT,
    "lastTakenAt" DOUBLE PRECISION,
    "warnedAt" TEXT NOT NULL,

    CONSTRAINT "Destination_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Suppression_seq_key" ON "Suppression"("seq");

-- CreateIndex
CREATE INDEX "Suppression_address_idx" ON "Suppression"("address");

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "Operation_expiresAt_idx" ON "Operation"("expiresAt");

-- CreateIndex
CREATE INDEX "ContractVersion_state_idx" ON "ContractVersion"("state");

-- CreateIndex
CREATE INDEX "ContractVersion_contractId_state_idx" ON "ContractVersion"("contractId", "state");

-- CreateIndex
CREATE INDEX "ContractVersion_contractId_approvedAt_idx" ON "ContractVersion"("contractId", "approvedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Correction_seq_key" ON "Correction"("seq");

-- CreateIndex
CREATE INDEX "Correction_contractId_state_seq_idx" ON "Correction"("contractId", "state", "seq");

-- CreateIndex
CREATE INDEX "Correction_contractId_seq_idx" ON "Correction"("contractId", "seq");

-- CreateIndex
CREATE INDEX "Correction_state_seq_idx" ON "Correction"("state", "seq");

-- CreateIndex
CREATE INDEX "PastEmail_contractId_seq_idx" ON "PastEmail"("contractId", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "PastEmail_contractId_digest_key" ON "PastEmail"("contractId", "digest");

-- CreateIndex
CREATE UNIQUE INDEX "Event_fingerprint_key" ON "Event"("fingerprint");

-- CreateIndex
CREATE INDEX "Event_planSeq_position_receiptIndex_idx" ON "Event"("planSeq", "position", "receiptIndex");

-- CreateIndex
CREATE INDEX "Event_retryAt_idx" ON "Event"("retryAt");

-- CreateIndex
CREATE INDEX "WebhookToken_expiresAt_idx" ON "WebhookToken"("expiresAt");

-- CreateIndex
CREATE UNIQUE INDEX "Incident_id_key" ON "Incident"("id");

-- CreateIndex
CREATE UNIQUE INDEX "Incident_importDigest_key" ON "Incident"("importDigest");

-- CreateIndex
CREATE INDEX "Incident_contractId_seq_idx" ON "Incident"("contractId", "seq");

-- CreateIndex
CREATE INDEX "IncidentReason_reason_occurredAt_idx" ON "IncidentReason"("reason", "occurredAt");

-- CreateIndex
CREATE UNIQUE INDEX "FixClaim_id_key" ON "FixClaim"("id");

-- CreateIndex
CREATE INDEX "FixClaim_contractId_seq_idx" ON "FixClaim"("contractId", "seq");

-- CreateIndex
CREATE INDEX "FixClaim_complaintId_seq_idx" ON "FixClaim"("complaintId", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "Person_email_key" ON "Person"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Credential_userId_idx" ON "Credential"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "SignInLink_hash_key" ON "SignInLink"("hash");

-- CreateIndex
CREATE INDEX "SignInTally_resetsAt_idx" ON "SignInTally"("resetsAt");

-- CreateIndex
CREATE UNIQUE INDEX "Plan_id_key" ON "Plan"("id");

-- CreateIndex
CREATE INDEX "Plan_state_seq_idx" ON "Plan"("state", "seq");

-- CreateIndex
CREATE INDEX "Plan_contractId_seq_idx" ON "Plan"("contractId", "seq");

-- CreateIndex
CREATE INDEX "Plan_submitterId_seq_idx" ON "Plan"("submitterId", "seq");

-- CreateIndex
CREATE INDEX "Plan_contractId_state_seq_idx" ON "Plan"("contractId", "state", "seq");

-- CreateIndex
CREATE INDEX "Plan_contractId_state_countedAt_idx" ON "Plan"("contractId", "state", "countedAt");

-- CreateIndex
CREATE INDEX "Plan_contractId_editionKey_countedAt_idx" ON "Plan"("contractId", "editionKey", "countedAt");

-- CreateIndex
CREATE INDEX "Plan_contractId_countedAt_idx" ON "Plan"("contractId", "countedAt");

-- CreateIndex
CREATE INDEX "Plan_countedAt_idx" ON "Plan"("countedAt");

-- CreateIndex
CREATE INDEX "Plan_edition_idx" ON "Plan"("edition");

-- CreateIndex
CREATE INDEX "Plan_dueAt_idx" ON "Plan"("dueAt");

-- CreateIndex
CREATE INDEX "Delivery_planSeq_state_dueAt_position_idx" ON "Delivery"("planSeq", "state", "dueAt", "position");

-- CreateIndex
CREATE INDEX "Delivery_address_countedAt_idx" ON "Delivery"("address", "countedAt");

-- CreateIndex
CREATE INDEX "Usage_startsAt_idx" ON "Usage"("startsAt");

-- CreateIndex
CREATE INDEX "Receipt_kind_index_idx" ON "Receipt"("kind", "index");

-- CreateIndex
CREATE INDEX "Receipt_contractId_index_idx" ON "Receipt"("contractId", "index");

-- CreateIndex
CREATE INDEX "Receipt_planId_index_idx" ON "Receipt"("planId", "index");

-- CreateIndex
CREATE INDEX "Receipt_at_idx" ON "Receipt"("at");

-- CreateIndex
CREATE INDEX "IdempotencyKey_at_idx" ON "IdempotencyKey"("at");
-- Addresses are paged and searched by range, which needs the byte order that SQLite uses.
ALTER TABLE "AudienceMember" ALTER COLUMN "address" TYPE TEXT COLLATE "C";
ALTER TABLE "Suppression" ALTER COLUMN "address" TYPE TEXT COLLATE "C";

CREATE TABLE "PlanText" ("rowid" INTEGER PRIMARY KEY, "words" tsvector NOT NULL);
CREATE INDEX "PlanText_words_idx" ON "PlanText" USING GIN ("words");

-- The last line of defence against mailing anybody twice in one edition.
CREATE UNIQUE INDEX "Delivery_live_key" ON "Delivery"("edition", "address")
  WHERE "state" NOT IN ('failed', 'suppressed', 'skipped', 'cancelled');

CREATE TABLE "ReceiptText" ("rowid" INTEGER PRIMARY KEY, "words" tsvector NOT NULL);
CREATE INDEX "ReceiptText_words_idx" ON "ReceiptText" USING GIN ("words");

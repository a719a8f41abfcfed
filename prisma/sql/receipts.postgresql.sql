CREATE TABLE "ReceiptText" ("rowid" INTEGER PRIMARY KEY, "words" tsvector NOT NULL);
CREATE INDEX "ReceiptText_words_idx" ON "ReceiptText" USING GIN ("words");

CREATE INDEX "Record_address_idx" ON "Record"("address") WHERE "address" IS NOT NULL;

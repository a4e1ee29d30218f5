package ptahydb.workbench.seed;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ptahydb.wire.ApplySeedRequest;
import ptahydb.wire.ListSeedTablesRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadSeedLedgerRequest;
import ptahydb.wire.RecordSeedRequest;
import ptahydb.wire.Reference;
import ptahydb.wire.Seed;
import ptahydb.wire.SeedLedgerEntry;
import ptahydb.wire.SeedResult;
import ptahydb.wire.SourcePosition;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.host.Host;

/**
 * Runs seed files on a session.
 *
 * @param force runs the files that the ledger holds, too
 * @param idempotent records a file that meets an existing key
 */
public record Seeder(DatabaseSession session, boolean force, boolean idempotent) {
  private static final int MAX_ENTRIES = 10_000;

  public Seeder {
    session.host().require("data.seeds", "seeding");
  }

  public void refuseBeside(List<String> protectedTables) {
    if (protectedTables.isEmpty()) {
      return;
    }
    var request = ListSeedTablesRequest.newBuilder().setSessionId(session.id()).build();
    for (Reference table :
        session.host().call(ProviderGrpc.getListSeedTablesMethod(), request).getTablesList()) {
      if (protectedTables.stream().anyMatch(table.getName()::equalsIgnoreCase)) {
        throw new Failure(
            "the database has the protected table %s; pass --allow-prod", table.getName());
      }
    }
  }

  /** Returns the files that it ran or recorded. */
  public List<Seed> run(List<Seed> seeds) {
    var request =
        ReadSeedLedgerRequest.newBuilder().setSessionId(session.id()).setMaxEntries(MAX_ENTRIES);
    Map<String, String> recorded =
        session
            .host()
            .call(ProviderGrpc.getReadSeedLedgerMethod(), request.build())
            .getEntriesList()
            .stream()
            .collect(Collectors.toMap(SeedLedgerEntry::getPath, SeedLedgerEntry::getChecksum));
    List<Seed> due = new ArrayList<>();
    for (Seed seed : seeds) {
      String checksum = recorded.get(seed.getPath());
      if (force || checksum == null) {
        due.add(seed);
      } else if (!checksum.equals(seed.getChecksum())) {
        throw new Failure(
            "%s has changed since it was applied; pass --force to run it again", seed.getPath());
      }
    }
    due.forEach(this::apply);
    return due;
  }

  private void apply(Seed seed) {
    SeedResult result =
        session
            .host()
            .call(
                ProviderGrpc.getApplySeedMethod(),
                ApplySeedRequest.newBuilder()
                    .setSessionId(session.id())
                    .setRequestId(Host.randomId())
                    .setSeed(seed)
                    .build());
    if (idempotent && result.getOutcome() == SeedResult.Outcome.KEY_CONFLICT) {
      result =
          session
              .host()
              .call(
                  ProviderGrpc.getRecordSeedMethod(),
                  RecordSeedRequest.newBuilder()
                      .setSessionId(session.id())
                      .setRequestId(Host.randomId())
                      .setSeed(seed.toBuilder().clearText())
                      .build());
    }
    if (result.getOutcome() != SeedResult.Outcome.APPLIED) {
      SourcePosition at = result.getPosition();
      throw new Failure(
          "%s%s: %s: %s",
          seed.getPath(),
          result.hasPosition() ? ":" + at.getLine() + ":" + at.getColumn() : "",
          result.getOutcome(),
          result.getReason());
    }
  }
}

package ptahydb.plugin.rpc;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import ptahydb.database.connection.Clock;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.QueryText;
import ptahydb.database.connection.Results;
import ptahydb.database.inspect.Directories;
import ptahydb.database.session.Session;
import ptahydb.database.session.Sessions;
import ptahydb.database.store.Atomically;
import ptahydb.database.store.RecordStore;
import ptahydb.database.store.StoreTable;
import ptahydb.engine.script.SeedScript;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.plugin.wire.Identities;
import ptahydb.plugin.wire.StoredRecords;
import ptahydb.wire.ListSeedTablesRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadSeedLedgerRequest;
import ptahydb.wire.Seed;
import ptahydb.wire.SeedLedger;
import ptahydb.wire.SeedLedgerEntry;
import ptahydb.wire.SeedResult;
import ptahydb.wire.SeedResult.Outcome;
import ptahydb.wire.SeedTables;
import ptahydb.wire.ydb.scheme.Entry;

/** The seed service: a file runs in one transaction with its entry in the ledger. */
public final class SeedRpcs {
  private static final int ATTEMPTS = 5;

  private final Sessions sessions;
  private final Clock clock;

  /**
   * The ledger as each session last knew it, by path. Ptah decides from that read which files to
   * run and holds no lock meanwhile, so a file whose entry has changed since was run by another.
   */
  private final Map<Session, Map<String, SeedLedgerEntry>> known =
      Collections.synchronizedMap(new WeakHashMap<>());

  public SeedRpcs(Sessions sessions, Clock clock) {
    this.sessions = sessions;
    this.clock = clock;
  }

  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getListSeedTablesMethod(), this::tables);
    routes.add(ProviderGrpc.getReadSeedLedgerMethod(), this::ledger);
    routes.add(
        ProviderGrpc.getApplySeedMethod(),
        request -> run(request.getSessionId(), request.getRequestId(), request.getSeed()));
    routes.add(
        ProviderGrpc.getRecordSeedMethod(),
        request -> {
          Requests.require(request.getSeed().getText().isEmpty(), "a seed without its text");
          return run(request.getSessionId(), request.getRequestId(), request.getSeed());
        });
  }

  private SeedTables tables(ListSeedTablesRequest request) {
    Session session = sessions.get(request.getSessionId());
    String directory = Requests.directory(request.getSchema());
    SchemePath.validateDirectory(directory);
    var reply = SeedTables.newBuilder();
    for (Entry entry : new Directories(session).entries(directory).values()) {
      if (entry.getType() == Entry.Type.TABLE || entry.getType() == Entry.Type.COLUMN_TABLE) {
        var path = new SchemePath(request.getSchema(), entry.getName());
        reply.addTables(Identities.reference(Subject.table(path), session.root()));
      }
    }
    return reply.build();
  }

  private SeedLedger ledger(ReadSeedLedgerRequest request) {
    Requests.requireBound(request.getMaxEntries(), Requests.MAX_ROWS);
    Session session = sessions.get(request.getSessionId());
    Optional<List<SeedLedgerEntry>> entries = store(session).all(request.getMaxEntries());
    var reply =
        SeedLedger.newBuilder()
            .setComplete(true)
            .setExists(entries.isPresent())
            .addAllEntries(entries.orElse(List.of()));
    Map<String, SeedLedgerEntry> byPath = new ConcurrentHashMap<>();
    reply.getEntriesList().forEach(entry -> byPath.put(entry.getPath(), entry));
    known.put(session, byPath);
    return reply.build();
  }

  private SeedResult run(String sessionId, String requestId, Seed seed) {
    Requests.requireId(requestId);
    Instant now = clock.wall();
    var entry =
        SeedLedgerEntry.newBuilder()
            .setPath(seed.getPath())
            .setChecksum(seed.getChecksum())
            .setEnv(seed.getEnv())
            .setAppliedAtSeconds(now.getEpochSecond())
            .setAppliedAtNanos(now.getNano())
            .build();
    StoredRecords.SEEDS.check().accept(entry);
    Session session = sessions.get(sessionId);
    var reply = SeedResult.newBuilder().setRequestId(requestId).setPath(seed.getPath());
    try {
      Optional<String> yql = SeedScript.of(seed.getText());
      session
          .realm()
          .flatMap(realm -> realm.escape(seed.getText()))
          .ifPresent(fault -> {
            throw fault;
          });
      switch (commit(session, yql, entry)) {
        case Atomically.Committed<SeedLedgerEntry>(var written) -> {
          Optional.ofNullable(known.get(session))
              .ifPresent(ledger -> ledger.put(written.getPath(), written));
          reply.setOutcome(Outcome.APPLIED);
        }
        case Atomically.Changed<SeedLedgerEntry> _ ->
            reply
                .setOutcome(Outcome.NOT_APPLIED)
                .setReason("another run recorded the file since the ledger was read; run again");
        case Atomically.Failed<SeedLedgerEntry>(var reason, boolean metAKey) ->
            reply
                .setOutcome(metAKey ? Outcome.KEY_CONFLICT : Outcome.NOT_APPLIED)
                .setReason(reason.line());
        case Atomically.InDoubt<SeedLedgerEntry>(var reason) ->
            reply.setOutcome(Outcome.UNKNOWN).setReason(reason.line());
      }
    } catch (YqlFault fault) {
      int start = fault.token().start();
      reply
          .setOutcome(Outcome.REFUSED)
          .setReason(fault.reason().line())
          .getPositionBuilder()
          .setByteOffset(start)
          .setLine(fault.token().source().line(start))
          .setColumn(fault.token().source().column(start));
    } catch (Refusal refusal) {
      reply
          .setOutcome(
              refusal.kind() == Refusal.Kind.FOREIGN ? Outcome.REFUSED : Outcome.NOT_APPLIED)
          .setReason(refusal.reason().line());
    }
    return reply.build();
  }

  private Atomically.Ending<SeedLedgerEntry> commit(
      Session session, Optional<String> yql, SeedLedgerEntry entry) {
    StoreTable<SeedLedgerEntry> ledger = store(session).prepared();
    Optional<Map<String, SeedLedgerEntry>> read = Optional.ofNullable(known.get(session));
    return Atomically.run(
        session,
        ATTEMPTS,
        (transaction, writes) -> {
          if (read.isPresent()) {
            var query = new QueryText();
            var held = ledger.select(query, Map.of("seed_path", entry.getPath()), 1);
            if (!held.apply(transaction.runOrRefuse(query.query(), Results.kept()))
                .equals(Stream.ofNullable(read.get().get(entry.getPath())).toList())) {
              return Optional.empty();
            }
          }
          yql.ifPresent(text -> transaction.runOrRefuse(Query.of(text), Results.discarded()));
          return Optional.of(ledger.upsert(writes, List.of(entry)).getFirst());
        });
  }

  private static RecordStore<SeedLedgerEntry> store(Session session) {
    return RecordStore.atRoot(session, StoredRecords.SEEDS);
  }
}

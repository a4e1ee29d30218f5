package ptahydb.plugin.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.term;

import com.google.errorprone.annotations.CompileTimeConstant;
import java.math.BigInteger;
import java.util.Set;
import java.util.regex.Pattern;
import ptahydb.database.store.RecordKind;
import ptahydb.generated.Store;
import ptahydb.kernel.Refusal;
import ptahydb.wire.EmbeddingEvent;
import ptahydb.wire.EmbeddingGeneration;
import ptahydb.wire.EmbeddingPointer;
import ptahydb.wire.EmbeddingRun;
import ptahydb.wire.HistoryRevision;
import ptahydb.wire.HistoryRevision.Direction;
import ptahydb.wire.MigrationLogRecord;
import ptahydb.wire.MigrationTagRecord;
import ptahydb.wire.RepeatableRow;
import ptahydb.wire.SeedLedgerEntry;

/** The records of the stores, each with the contract's rules for one that is written or read. */
public final class StoredRecords {
  public static final RecordKind<HistoryRevision> NATIVE =
      new RecordKind<>(
          Store.NATIVE_HISTORY, HistoryRevision.getDefaultInstance(), StoredRecords::checkNative);
  public static final RecordKind<HistoryRevision> ATLAS =
      new RecordKind<>(
          Store.ATLAS_HISTORY, HistoryRevision.getDefaultInstance(), StoredRecords::checkAtlas);
  public static final RecordKind<MigrationLogRecord> LOG =
      new RecordKind<>(Store.LOG, MigrationLogRecord.getDefaultInstance(), StoredRecords::checkLog);
  public static final RecordKind<MigrationTagRecord> TAGS =
      new RecordKind<>(
          Store.TAGS, MigrationTagRecord.getDefaultInstance(), StoredRecords::checkTag);
  public static final RecordKind<RepeatableRow> REPEATABLES =
      new RecordKind<>(
          Store.REPEATABLES, RepeatableRow.getDefaultInstance(), StoredRecords::checkRepeatable);

  public static final RecordKind<SeedLedgerEntry> SEEDS =
      new RecordKind<>(Store.SEEDS, SeedLedgerEntry.getDefaultInstance(), StoredRecords::checkSeed);

  public static final RecordKind<EmbeddingGeneration> GENERATIONS =
      new RecordKind<>(
          Store.EMBEDDING_GENERATIONS,
          EmbeddingGeneration.getDefaultInstance(),
          generation -> need(isKey(generation.getIdentity()), "an identity"));
  public static final RecordKind<EmbeddingRun> RUNS =
      new RecordKind<>(
          Store.EMBEDDING_RUNS,
          EmbeddingRun.getDefaultInstance(),
          run ->
              need(
                  isKey(run.getId()) && isKey(run.getGenerationIdentity()),
                  "an id and a generation"));
  public static final RecordKind<EmbeddingEvent> EVENTS =
      new RecordKind<>(
          Store.EMBEDDING_EVENTS,
          EmbeddingEvent.getDefaultInstance(),
          event ->
              need(isKey(event.getRunId()) && event.getSequence() > 0, "a run and a sequence"));
  public static final RecordKind<EmbeddingPointer> POINTERS =
      new RecordKind<>(
          Store.EMBEDDING_POINTERS,
          EmbeddingPointer.getDefaultInstance(),
          pointer ->
              need(
                  isKey(pointer.getTargetTable()) && isKey(pointer.getActiveGeneration()),
                  "a table and a generation"));

  private static final Pattern SHA_256 = Pattern.compile("[0-9a-f]{64}");

  /** The most that the contract reads of a store at once. */
  public static final int MAX_RECORDS = 10_000;

  private static final int MAX_IDENTITY_BYTES = 255;
  private static final Pattern SHORTEST_DECIMAL = Pattern.compile("0|-?[1-9][0-9]{0,18}");

  // The years 1 to 9999. The first instant is Go's zero time, which stands for none.
  private static final long FIRST_SECOND = -62_135_596_800L;
  private static final long LAST_SECOND = 253_402_300_799L;

  private StoredRecords() {}

  private static void checkNative(HistoryRevision revision) {
    String version = revision.getVersion();
    need(
        SHORTEST_DECIMAL.matcher(version).matches()
            && new BigInteger(version).bitLength() < Long.SIZE,
        "a version that is a 64-bit number in its shortest form");
    need(revision.getAtlasType() == 0 && revision.getPartialHashesCount() == 0, "no Atlas field");
    need(
        revision.getStateValue() != 0
            && revision.getState() != HistoryRevision.State.UNRECOGNIZED
            && (revision.getDirection() == Direction.UP
                || revision.getDirection() == Direction.DOWN),
        "a state and a direction");
    checkProgress(revision);
  }

  private static void checkAtlas(HistoryRevision revision) {
    need(
        revision.getStateValue() == 0 && revision.getDirectionValue() == 0,
        "no state and no direction in the Atlas format");
    checkProgress(revision);
  }

  private static void checkProgress(HistoryRevision revision) {
    need(
        revision.getApplied() >= 0
            && revision.getApplied() <= revision.getTotal()
            && revision.getTotal() <= Integer.MAX_VALUE,
        "a count of applied units within its total");
    need(revision.getExecutionNanoseconds() >= 0, "a duration that is not negative");
    need(
        inRange(revision.getAppliedAtSeconds(), revision.getAppliedAtNanos()),
        "a time in the years 1 to 9999");
  }

  private static void checkLog(MigrationLogRecord entry) {
    need(isKey(entry.getRunId()) && entry.getSequence() > 0, "a run and a positive sequence");
    needTime(entry.getAtSeconds(), entry.getAtNanos());
    need(
        Set.of("up", "down").contains(entry.getOperation())
            && Set.of("started", "applied", "failed", "rolled_back").contains(entry.getState())
            && Set.of("unknown", "provided", "process-user").contains(entry.getActorSource()),
        "a known operation, state and actor source");
    if (!entry.getRepeatable().isEmpty()) {
      checkIdentity(entry.getRepeatable());
      need(entry.getVersion() == 0, "version 0 for a repeatable migration");
    }
  }

  private static void checkTag(MigrationTagRecord tag) {
    need(isKey(tag.getName()), "a name");
    needTime(tag.getRecordedAtSeconds(), tag.getRecordedAtNanos());
  }

  private static void checkRepeatable(RepeatableRow row) {
    checkIdentity(row.getIdentity());
    need(row.getStateValue() != 0 && row.getState() != RepeatableRow.State.UNRECOGNIZED, "a state");
    need(
        isKey(row.getAttemptChecksum()) && isKey(row.getRunId()) && row.getAttemptOrder() != 0,
        "the checksum, run and order of its attempt");
    needTime(row.getAttemptedAtSeconds(), row.getAttemptedAtNanos());
    if (row.getApplied()) {
      need(isKey(row.getChecksum()), "the checksum that applied");
      needTime(row.getAppliedAtSeconds(), row.getAppliedAtNanos());
    } else {
      need(
          row.getChecksum().isEmpty()
              && row.getAppliedAtSeconds() == 0
              && row.getAppliedAtNanos() == 0
              && !row.getBodyKept()
              && row.getState() != RepeatableRow.State.APPLIED,
          "no checksum, time or body before it has applied");
    }
  }

  private static void checkSeed(SeedLedgerEntry entry) {
    need(isKey(entry.getPath()), "a path");
    need(SHA_256.matcher(entry.getChecksum()).matches(), "a SHA-256 checksum in lower case");
  }

  public static void checkIdentity(String identity) {
    need(
        isKey(identity) && identity.getBytes(UTF_8).length <= MAX_IDENTITY_BYTES,
        "an identity of 1 to 255 bytes");
  }

  public static boolean isKey(String text) {
    return !text.isEmpty() && text.indexOf('\0') < 0;
  }

  public static void needTime(long seconds, int nanos) {
    need(
        inRange(seconds, nanos) && (seconds != FIRST_SECOND || nanos != 0),
        "a time in the years 1 to 9999");
  }

  private static boolean inRange(long seconds, int nanos) {
    return seconds >= FIRST_SECOND && seconds <= LAST_SECOND && nanos >= 0 && nanos < 1_000_000_000;
  }

  private static void need(boolean holds, @CompileTimeConstant String what) {
    if (!holds) {
      throw Refusal.invalid("the record must have %s", term(what));
    }
  }
}

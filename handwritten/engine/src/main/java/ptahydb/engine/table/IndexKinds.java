package ptahydb.engine.table;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import ptahydb.generated.Capability;
import ptahydb.generated.IndexKind;
import ptahydb.generated.IndexOptions;
import ptahydb.generated.TableColumn;
import ptahydb.generated.VectorType;
import ptahydb.generated.YdbIndex;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.ColumnType.Kind;

/** What each kind of index reads, takes and needs. */
public final class IndexKinds {
  private static final double MOST_LEAF_CLUSTERS = 1 << 30;

  /** At this probability and below an n-gram index needs a ninth hash, on which YDB 26.2 aborts. */
  private static final double FINEST_NGRAM_PROBABILITY = 1.0 / 512;

  private IndexKinds() {}

  /** Whether Ptah's own index describes the kind. */
  public static boolean isCommon(IndexKind kind) {
    return kind == IndexKind.SYNC || kind == IndexKind.ASYNC || kind == IndexKind.UNIQUE;
  }

  public static boolean isLocal(IndexKind kind) {
    return kind == IndexKind.BLOOM_FILTER
        || kind == IndexKind.BLOOM_NGRAM_FILTER
        || kind == IndexKind.MIN_MAX;
  }

  /** A vector index with a prefix numbers its clusters, which some releases lose in a move. */
  public static boolean hasSequence(YdbIndex index) {
    return index.kind() == IndexKind.VECTOR_KMEANS_TREE && index.columns().size() > 1;
  }

  /** A kind beyond Ptah's own, in any case, with spaces for underscores, and after any USING. */
  public static Optional<IndexKind> special(String type) {
    String word =
        type.strip()
            .toLowerCase(Locale.ROOT)
            .replaceAll("[\\s_]+", "_")
            .replaceFirst("^(global|local)_using_", "");
    return Arrays.stream(IndexKind.values())
        .filter(kind -> !isCommon(kind) && kind.spelling().equals(word))
        .findAny();
  }

  public static List<Setting<IndexOptions, ?>> options(IndexKind kind) {
    return switch (kind) {
      case SYNC, ASYNC, UNIQUE, MIN_MAX -> List.of();
      case VECTOR_KMEANS_TREE -> IndexOptions.SHAPE.group("vector");
      case FULLTEXT_PLAIN, FULLTEXT_RELEVANCE -> IndexOptions.SHAPE.group("fulltext");
      case BLOOM_FILTER -> IndexOptions.SHAPE.group("bloom");
      case BLOOM_NGRAM_FILTER -> IndexOptions.SHAPE.group("bloom", "ngram");
    };
  }

  /** Refuses to build an index on a target that lacks its kind. */
  static void require(YdbIndex index, Capabilities target) {
    List<Capability> needed =
        switch (index.kind()) {
          case SYNC, ASYNC, UNIQUE -> List.of();
          case VECTOR_KMEANS_TREE ->
              index.options().vectorType().equals(Optional.of(VectorType.BIT))
                  ? List.of(Capability.VECTOR_INDEXES, Capability.VECTOR_BIT_TYPE)
                  : List.of(Capability.VECTOR_INDEXES);
          case FULLTEXT_PLAIN, FULLTEXT_RELEVANCE -> List.of(Capability.FULL_TEXT_INDEXES);
          case BLOOM_FILTER -> List.of(Capability.LOCAL_BLOOM_INDEXES);
          case BLOOM_NGRAM_FILTER -> List.of(Capability.LOCAL_NGRAM_INDEXES);
          case MIN_MAX -> List.of(Capability.LOCAL_MIN_MAX_INDEXES);
        };
    needed.forEach(capability ->
        target.require(
            capability,
            Reason.of("%s index %s", term(index.kind().spelling()), name(index.name()))));
  }

  /** YDB's TTL does not delete from the tables behind these indexes, and so refuses the pair. */
  public static void refuseBesideTtl(YdbTable table) {
    for (YdbIndex index : table.indexes()) {
      if (!isCommon(index.kind()) && !isLocal(index.kind()) && TtlRules.of(table).isPresent()) {
        throw Refusal.unsupported(
            "YDB takes no TTL beside the %s index %s; remove one of them",
            term(index.kind().spelling()), name(index.name()));
      }
    }
  }

  static void validateOptions(IndexKind kind, IndexOptions options) {
    for (Setting<IndexOptions, ?> option : IndexOptions.SHAPE.declarable()) {
      if (option.in(options).isPresent() && !options(kind).contains(option)) {
        throw Refusal.invalid("a %s index takes no %s", term(kind.spelling()), option);
      }
    }
    switch (kind) {
      case VECTOR_KMEANS_TREE -> validateVector(options);
      case FULLTEXT_PLAIN, FULLTEXT_RELEVANCE -> validateFullText(options);
      case BLOOM_NGRAM_FILTER -> {
        if (IndexOptions.FALSE_POSITIVE_PROBABILITY.resolvedIn(options)
            <= FINEST_NGRAM_PROBABILITY) {
          throw Refusal.invalid(
              "an n-gram index takes a %s above 1/512", IndexOptions.FALSE_POSITIVE_PROBABILITY);
        }
      }
      case SYNC, ASYNC, UNIQUE, BLOOM_FILTER, MIN_MAX -> {}
    }
  }

  private static void validateVector(IndexOptions options) {
    if (options.distance().isPresent() == options.similarity().isPresent()) {
      throw Refusal.invalid(
          "a vector index names one metric, %s or %s",
          IndexOptions.DISTANCE, IndexOptions.SIMILARITY);
    }
    requireAll(
        options,
        List.of(
            IndexOptions.VECTOR_TYPE,
            IndexOptions.VECTOR_DIMENSION,
            IndexOptions.LEVELS,
            IndexOptions.CLUSTERS));
    if (Math.pow(
            options.clusters().orElseThrow().doubleValue(),
            options.levels().orElseThrow().doubleValue())
        > MOST_LEAF_CLUSTERS) {
      throw Refusal.invalid(
          "%s to the power of %s is at most 2^30", IndexOptions.CLUSTERS, IndexOptions.LEVELS);
    }
  }

  private static void validateFullText(IndexOptions options) {
    requireAll(options, List.of(IndexOptions.TOKENIZER));
    boolean ngrams =
        IndexOptions.USE_FILTER_NGRAM.resolvedIn(options)
            || IndexOptions.USE_FILTER_EDGE_NGRAM.resolvedIn(options);
    boolean snowball = IndexOptions.USE_FILTER_SNOWBALL.resolvedIn(options);
    if (ngrams) {
      requireAll(
          options,
          List.of(IndexOptions.FILTER_NGRAM_MIN_LENGTH, IndexOptions.FILTER_NGRAM_MAX_LENGTH));
    }
    if (snowball != options.language().isPresent()) {
      throw Refusal.invalid(
          "%s and %s go together", IndexOptions.LANGUAGE, IndexOptions.USE_FILTER_SNOWBALL);
    }
    if (snowball && ngrams) {
      throw Refusal.invalid(
          "%s takes no n-gram filter beside it", IndexOptions.USE_FILTER_SNOWBALL);
    }
  }

  private static void requireAll(IndexOptions options, List<Setting<IndexOptions, ?>> needed) {
    for (Setting<IndexOptions, ?> option : needed) {
      if (option.in(options).isEmpty()) {
        throw Refusal.invalid("the index needs %s", option);
      }
    }
  }

  /** Refuses an index that its table or its columns do not take. */
  static void validateColumns(YdbIndex index, YdbTable table) {
    if (isLocal(index.kind()) != Tables.storedByColumn(table)) {
      throw Refusal.unsupported(
          "a column table takes only local indexes, and a row table only global ones");
    }
    for (String covered : index.cover()) {
      if (table.key().contains(Tables.named(table, covered).name())) {
        throw Refusal.unsupported(
            "it covers key column %s, which every index holds already", name(covered));
      }
    }
    switch (index.kind()) {
      case SYNC, ASYNC, UNIQUE -> {
        TableRules.validateKey(index.columns(), table);
        if (index.columns().equals(table.key())) {
          throw Refusal.unsupported("YDB builds no index on the table's own key; remove it");
        }
      }
      case VECTOR_KMEANS_TREE -> {
        TableRules.validateKey(index.columns(), table);
        requireType(Tables.named(table, index.columns().getLast()), Kind.STRING);
      }
      case FULLTEXT_PLAIN, FULLTEXT_RELEVANCE -> {
        requireType(only(index, table), Kind.STRING, Kind.UTF8);
        if (table.key().size() > 1
            || Tables.named(table, table.key().getFirst()).type().kind() != Kind.UINT64) {
          throw Refusal.unsupported("a full-text index needs a primary key of one Uint64 column");
        }
      }
      case BLOOM_NGRAM_FILTER -> requireType(only(index, table), Kind.UTF8);
      case BLOOM_FILTER, MIN_MAX -> only(index, table);
    }
  }

  private static TableColumn only(YdbIndex index, YdbTable table) {
    if (index.columns().size() > 1 || (isLocal(index.kind()) && !index.cover().isEmpty())) {
      throw Refusal.unsupported(
          "a %s index reads exactly one column", term(index.kind().spelling()));
    }
    return Tables.named(table, index.columns().getFirst());
  }

  private static void requireType(TableColumn column, Kind... taken) {
    if (!List.of(taken).contains(column.type().kind())) {
      throw Refusal.unsupported(
          "column %s is %s, and the index reads only %s",
          name(column.name()),
          column.type(),
          Reason.list(Arrays.stream(taken).map(ColumnType::of).toList()));
    }
  }
}

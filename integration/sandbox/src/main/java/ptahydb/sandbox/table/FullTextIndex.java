package ptahydb.sandbox.table;

import static java.util.Objects.requireNonNull;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Raw;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.value.Family;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;
import tech.ydb.proto.table.YdbTable.DescribeTableResult;
import tech.ydb.proto.table.YdbTable.TableIndex;

/** The settings of a full-text index, a FulltextIndexSettings message, and YDB's rules for them. */
final class FullTextIndex {
  private static final int COLUMNS = 2;
  private static final int COLUMN = 1;
  private static final int ANALYZERS = 2;
  private static final int TOKENIZER = 1;
  private static final int LANGUAGE = 2;
  private static final int NGRAM = 120;
  private static final int EDGE_NGRAM = 121;
  private static final int NGRAM_MIN = 122;
  private static final int NGRAM_MAX = 123;
  private static final int SNOWBALL = 140;

  private static final Map<String, Integer> FILTERS =
      Map.of(
          "use_filter_lowercase",
          100,
          "use_filter_stopwords",
          110,
          "use_filter_ngram",
          NGRAM,
          "use_filter_edge_ngram",
          EDGE_NGRAM,
          "use_filter_length",
          130,
          "use_filter_snowball",
          SNOWBALL);

  private static final Map<String, Integer> LENGTHS =
      Map.of(
          "filter_ngram_min_length",
          NGRAM_MIN,
          "filter_ngram_max_length",
          NGRAM_MAX,
          "filter_length_min",
          131,
          "filter_length_max",
          132);

  private FullTextIndex() {}

  static Raw declared(IndexOptions options, String column) {
    Map<Integer, Long> numbers = new HashMap<>();
    options
        .choice("tokenizer", 1, "whitespace", "standard", "keyword")
        .ifPresent(tokenizer -> numbers.put(TOKENIZER, tokenizer));
    FILTERS.forEach(
        (name, field) -> options.flag(name).ifPresent(on -> numbers.put(field, on ? 1L : 0L)));
    LENGTHS.forEach(
        (name, field) -> options.count(name).ifPresent(length -> numbers.put(field, length)));
    Raw analyzers =
        options.text("language").map(name -> Raw.EMPTY.with(LANGUAGE, name)).orElse(Raw.EMPTY);
    for (Map.Entry<Integer, Long> number : numbers.entrySet()) {
      analyzers = analyzers.with(number.getKey(), number.getValue());
    }
    return Raw.EMPTY.with(COLUMNS, Raw.EMPTY.with(COLUMN, column).with(ANALYZERS, analyzers));
  }

  static void check(Raw settings, TableIndex index, DescribeTableResult table, Release release) {
    Map<String, YqlType> types = Table.types(table.getColumnsList());
    Function<List<String>, List<YqlType>> typesOf =
        names -> names.stream().map(name -> requireNonNull(types.get(name)).required()).toList();
    refuseIf(!release.has(Flag.FULL_TEXT_INDEX), "Fulltext index support is disabled");
    refuseIf(
        !typesOf.apply(table.getPrimaryKeyList()).equals(List.of(Primitive.UINT64)),
        "Fulltext index requires primary key column to be of type 'Uint64'");
    List<String> analyzed =
        settings.messages(COLUMNS).stream().map(one -> one.text(COLUMN)).toList();
    refuseIf(
        analyzed.size() != 1 || !analyzed.equals(index.getIndexColumnsList()),
        "Fulltext index should have a single text key column");
    refuseIf(
        !typesOf.apply(analyzed).getFirst().in(Family.TEXT),
        "Fulltext column expected type 'String' or 'Utf8'");

    Raw analyzers = settings.message(COLUMNS).message(ANALYZERS);
    boolean ngrams = analyzers.number(NGRAM) + analyzers.number(EDGE_NGRAM) > 0;
    boolean snowball = analyzers.number(SNOWBALL) > 0;
    refuseIf(analyzers.number(TOKENIZER) == 0, "tokenizer should be set");
    refuseIf(
        ngrams && !(analyzers.has(NGRAM_MIN) && analyzers.has(NGRAM_MAX)),
        "filter_ngram_min_length and filter_ngram_max_length should be set with an n-gram filter");
    refuseIf(snowball != analyzers.has(LANGUAGE), "language goes with use_filter_snowball");
    refuseIf(snowball && ngrams, "cannot set use_filter_snowball with an n-gram filter");
  }

  private static void refuseIf(boolean refused, String message) {
    Failure.refuseIf(refused, BAD_REQUEST, message);
  }
}

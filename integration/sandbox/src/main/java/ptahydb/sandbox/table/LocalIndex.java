package ptahydb.sandbox.table;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.SCHEME_ERROR;

import java.util.List;
import java.util.Optional;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;

/** An index of a column table, with the settings it was given and no defaults. */
public record LocalIndex(
    String name,
    LocalIndex.Kind kind,
    String column,
    Optional<Double> falsePositives,
    Optional<Long> ngramSize,
    Optional<Boolean> caseSensitive) {

  /** The methods of LOCAL USING. */
  public enum Kind {
    BLOOM_FILTER(Flag.LOCAL_BLOOM_INDEX, "Local bloom filter index support is disabled"),
    BLOOM_NGRAM_FILTER(
        Flag.LOCAL_NGRAM_INDEX, "Local bloom ngram filter index support is disabled"),
    MIN_MAX(Flag.LOCAL_MIN_MAX_INDEX, "Local min_max index is disabled");

    private final Flag flag;
    private final String disabled;

    Kind(Flag flag, String disabled) {
      this.flag = flag;
      this.disabled = disabled;
    }
  }

  public static LocalIndex declared(
      String name, Kind kind, List<String> columns, IndexOptions options) {
    Failure.refuseIf(
        columns.size() != 1,
        GENERIC_ERROR,
        "Local index on column tables requires exactly one index column");
    boolean ngrams = kind == Kind.BLOOM_NGRAM_FILTER;
    var index =
        new LocalIndex(
            name,
            kind,
            columns.getFirst(),
            kind == Kind.MIN_MAX
                ? Optional.empty()
                : options.fraction("false_positive_probability"),
            ngrams ? options.count("ngram_size") : Optional.empty(),
            ngrams ? options.flag("case_sensitive") : Optional.empty());
    options.finish();
    return index;
  }

  void check(YqlType columnType, Release release) {
    Failure.refuseIf(
        release.line() == Line.V25_1, GENERIC_ERROR, "local: alternative is not implemented yet");
    Failure.refuseIf(!release.has(kind.flag), GENERIC_ERROR, kind.disabled);
    SchemeTree.checkName(name);
    Failure.refuseIf(
        kind == Kind.BLOOM_NGRAM_FILTER && columnType != Primitive.UTF8,
        SCHEME_ERROR,
        "An n-gram index reads a Utf8 column, not " + columnType);
    Failure.refuseIf(
        falsePositives.filter(share -> share <= 0 || share >= 1).isPresent()
            || ngramSize.filter(size -> size < 3 || size > 8).isPresent(),
        SCHEME_ERROR,
        "A setting of index '" + name + "' is out of range");
  }

  LocalIndex renamed(String to) {
    return new LocalIndex(to, kind, column, falsePositives, ngramSize, caseSensitive);
  }
}

package ptahydb.workbench.compare;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.ComparedModels;
import ptahydb.wire.IdentifierRules;
import ptahydb.wire.ModelComparison;
import ptahydb.workbench.Texts;

/** A facet comparison of a kept table, one that is created, and one that was not read. */
class ComparisonAuditTest {

  private static final String DECLARED = record("kept", "1", "targets:'ydb'");
  private static final String KINDS = "kinds{model{kind:'p/f'} sources{outside{state:COMPLETE}}}";
  private static final String ECHO = desired(DECLARED, "");
  private static final String REQUEST =
      """
      comparison_id:'c' %s
      current{%s coverage{%s %s}}
      parents{%s desired:true current:true} parents{%s desired:true current:true}
      parents{%s desired:true current:true} parents{%s desired:true}
      """
          .formatted(
              ECHO,
              record("held", "2", "targets:'ydb'"),
              KINDS,
              claim("unread", "UNREPRESENTABLE"),
              table("kept"),
              table("held"),
              table("unread"),
              table("new"));

  static Stream<String> accepted() {
    return Stream.of(
        ECHO + change("kept", ""),
        desired(DECLARED + record("held", "2", ""), ""),
        ECHO + "undecided{kind:'p/f' " + table("unread") + "}");
  }

  static Stream<Arguments> rejected() {
    return Stream.of(
        Arguments.of(desired("", ""), "discards the declared f of table kept"),
        Arguments.of(desired(record("kept", "9", "targets:'ydb'"), ""), "alters the declared"),
        Arguments.of(desired(record("kept", "1", ""), ""), "alters the declared"),
        Arguments.of(desired(DECLARED + record("new", "1", ""), ""), "invents f of table new"),
        Arguments.of(
            desired(DECLARED + record("held", "2", "targets:'ydb'"), ""), "invents targets"),
        Arguments.of("desired{" + DECLARED + "}", "changes what the sources describe"),
        Arguments.of(desired(DECLARED, claim("held", "UNINSPECTED")), "invents knowledge"),
        Arguments.of(desired(DECLARED, claim("other", "COMPLETE")), "a claim on the unrelated"),
        Arguments.of(ECHO + change("new", ""), "itself created or dropped"),
        Arguments.of(ECHO + change("unread", ""), "changes the unread"),
        Arguments.of(ECHO + change("other", ""), "the unrelated"),
        Arguments.of(ECHO + change("kept", "replaces_owner:true"), "replace the owner"),
        Arguments.of(
            ECHO + change("kept", "") + "undecided{kind:'p/f' " + table("kept") + "}",
            "already answered"));
  }

  @ParameterizedTest
  @MethodSource
  void accepted(String reply) {
    assertThatCode(() -> audit(REQUEST, reply)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @MethodSource
  void rejected(String reply, String why) {
    assertThatThrownBy(() -> audit(REQUEST, reply)).hasMessageContaining(why);
  }

  @Test
  void aFacetNeedsItsOwnerOnItsOwnSide() {
    assertThatThrownBy(() -> audit(ECHO + "parents{" + table("kept") + " current:true}", ECHO))
        .hasMessageContaining("has no place on its side for f of table kept");
  }

  private static void audit(String request, String reply) {
    new ComparisonAudit(
            Texts.parse(ModelComparison.class, "placement:FACETS"),
            Texts.parse(CompareModelsRequest.class, request),
            IdentifierRules.getDefaultInstance())
        .check(Texts.parse(ComparedModels.class, reply));
  }

  private static String table(String name) {
    return "subject{kind:'table' name{normalized:'" + name + "'}}";
  }

  private static String record(String owner, String projection, String targets) {
    return "records{kind:'p/f' %s %s value{canonical_projection:'%s'}}"
        .formatted(table(owner), targets, projection);
  }

  private static String claim(String owner, String state) {
    return "subjects{kind:'p/f' %s knowledge{state:%s}}".formatted(table(owner), state);
  }

  private static String desired(String records, String claims) {
    return "desired{%s coverage{%s %s}}".formatted(records, KINDS, claims);
  }

  private static String change(String owner, String semantics) {
    return "changes{kind:'p/f' %s value{change_semantics{%s}}}".formatted(table(owner), semantics);
  }
}

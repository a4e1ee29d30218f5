package ptahydb.workbench.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import ptahydb.wire.SQLDocument;
import ptahydb.wire.SchemaCoverageLimit;
import ptahydb.workbench.Texts;

class SqlHeaderTest {

  @Test
  void onlyTheCommentsBeforeTheFirstStatementCount() {
    assertThat(
            limits(
                "\uFEFF-- ptah:not-described topic \"a b\" reason=unsupported\r\n\r\n-- prose\r\n"
                    + "--ptah:not-described topic\r\nSELECT 1;\r\n-- ptah:not-described late"))
        .containsExactly(
            Texts.parse(SchemaCoverageLimit.class, "kind:'topic' name:'a b' reason:'unsupported'"),
            Texts.parse(SchemaCoverageLimit.class, "kind:'topic'"));
  }

  @Test
  void anEntryThatCannotBeHonouredIsRefused() {
    assertThatThrownBy(() -> limits("-- ptah:not-described topics"))
        .hasMessageContaining("one of the kinds [topic]");
    assertThatThrownBy(() -> limits("-- ptah:not-described topic unquoted"))
        .hasMessageContaining("\"name\"");
  }

  private static List<SchemaCoverageLimit> limits(String text) {
    return SqlHeader.limits(SQLDocument.newBuilder().setText(text).build(), List.of("topic"));
  }
}

package ptahydb.workbench.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ObservedIndex;
import ptahydb.workbench.Texts;
import ptahydb.workbench.compare.IndexChanges.Rules;

class IndexChangesTest {

  private static final Rules RULES = new Rules(index -> Optional.of(index.getType()), true, true);
  private static final ObservedIndex HELD =
      Texts.parse(ObservedIndex.class, "name:'i' columns:['a','b'] include_columns:['c','d']");
  private static final String KEY = "fields:['a','b'] ";
  private static final String COVER = "include_columns:['c','d'] ";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        KEY + COVER + "| false",
        "parts{column:'a'} parts{column:'b'} " + COVER + "| false",
        "fields:['b','a'] " + COVER + "| true",
        KEY + "include_columns:['d','c'] | true",
        KEY + COVER + "unique:true | true",
        KEY + COVER + "type:'async' | true",
      })
  void aChangedDefinitionIsADropAndAnAddition(String definition, boolean replaced) {
    List<String> expected = replaced ? List.of("i") : List.of();

    assertThat(changes("name:'i' " + definition, RULES))
        .isEqualTo(new IndexChanges(expected, List.of(), expected));
  }

  @Test
  void coveredColumnsNeverMatchWithoutTheOfflineCapability() {
    assertThat(changes("name:'i' " + KEY + COVER, new Rules(RULES.method(), false, true)).added())
        .containsExactly("i");
  }

  @Test
  void theSameDefinitionUnderANewNameIsARenameWhereTheServerRenames() {
    String renamed = "name:'j' " + KEY + COVER;

    assertThat(changes(renamed, RULES).renamed())
        .map(one -> one.getFrom() + ">" + one.getTo())
        .containsExactly("i>j");
    assertThat(changes(renamed, RULES).dropped()).isEmpty();
    assertThat(changes(renamed, new Rules(RULES.method(), true, false)))
        .isEqualTo(new IndexChanges(List.of("i"), List.of(), List.of("j")));
  }

  @Test
  void uniqueBecomesANamedIndexUnlessItIsTheKey() {
    DeclaredTable lowered =
        UniqueLowering.lower(
            Texts.parse(
                DeclaredTable.class,
                """
                schema:'shop' name:'t' primary_key:['a','b']
                columns{name:'a'} columns{name:'b'} columns{name:'c' unique:true}
                constraints{type:'UNIQUE' columns:['b','a']}
                constraints{type:'UNIQUE' columns:['b','c']}
                constraints{name:'own' type:'UNIQUE' columns:['b']}
                constraints{name:'late' type:'UNIQUE' columns:['a'] deferrable:true}
                """));

    assertThat(lowered.getIndexesList())
        .allMatch(DeclaredIndex::getUnique)
        .map(DeclaredIndex::getName)
        .containsExactly("t_b_c_key", "own", "t_c_key");
    assertThat(lowered.getColumns(2).getUnique()).isFalse();
    assertThat(lowered.getConstraintsList()).map(one -> one.getName()).containsExactly("late");
  }

  private static IndexChanges changes(String declared, Rules rules) {
    return IndexChanges.between(
        List.of(Texts.parse(DeclaredIndex.class, declared)), List.of(HELD), rules);
  }
}

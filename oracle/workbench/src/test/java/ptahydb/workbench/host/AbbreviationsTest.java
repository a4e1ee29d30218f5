package ptahydb.workbench.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.Description;
import ptahydb.workbench.Texts;

class AbbreviationsTest {

  private static final String REFERENCE = "kind:'p/k' schema_version:1 definition_sha256:'ab'";
  private static final String MODEL = REFERENCE + " definition_json:'{}'";
  private static final String BOTH = "features:['models.references','transport.shared-coverage']";
  private static final CompareModelsRequest WHOLE =
      request("kinds{model{" + MODEL + "}}", "kinds{model{" + MODEL + "}}");

  @Test
  void aRepeatedListTravelsOnceAndAModelByReference() {
    CompareModelsRequest abbreviated =
        request("kinds_key:1 kinds{model{" + REFERENCE + "}}", "kinds_of:1");

    assertThat(under(BOTH).shorten(WHOLE)).isEqualTo(abbreviated);
    assertThat(under(BOTH).expand(abbreviated)).isEqualTo(WHOLE);
  }

  @Test
  void nothingIsAbbreviatedForAProviderThatListsNeitherFeature() {
    assertThat(under("").shorten(WHOLE)).isEqualTo(WHOLE);
  }

  @Test
  void aKeyStandsForExactlyOneEarlierList() {
    assertThatThrownBy(() -> under(BOTH).expand(request("kinds_of:1", "kinds_key:1")))
        .hasMessageContaining("kinds_of 1");
    assertThatThrownBy(() -> under(BOTH).expand(request("kinds_key:1", "kinds_key:1")))
        .hasMessageContaining("share the key 1");
  }

  private static Abbreviations under(String features) {
    return new Abbreviations(
        Texts.parse(Description.class, features + " engines{value_models{" + MODEL + "}}"));
  }

  private static CompareModelsRequest request(String desired, String current) {
    return Texts.parse(
        CompareModelsRequest.class,
        "desired{coverage{" + desired + "}} current{coverage{" + current + "}}");
  }
}

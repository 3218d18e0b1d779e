const aligned = (id, from, to, value) =>
  `<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="${id}" TIME_SLOT_REF1="${from}" TIME_SLOT_REF2="${to}">
    <ANNOTATION_VALUE>${value}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>`;
const part = (id, parent, value, previous = '') =>
  `<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="${id}" ANNOTATION_REF="${parent}"${previous && ` PREVIOUS_ANNOTATION="${previous}"`}>
    <ANNOTATION_VALUE>${value}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>`;

/** Two speakers in two seconds, with every kind of dependent tier. Annotations stand out of order on purpose. */
export const EAF = `<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT AUTHOR="" DATE="2020-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0">
  <HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">
    <MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/field/tape 1.wav" MIME_TYPE="audio/x-wav" RELATIVE_MEDIA_URL="../media/tape%201.wav"/>
  </HEADER>
  <TIME_ORDER>
    <TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="100"/>
    <TIME_SLOT TIME_SLOT_ID="t2" TIME_VALUE="400"/>
    <TIME_SLOT TIME_SLOT_ID="t3"/>
    <TIME_SLOT TIME_SLOT_ID="t4" TIME_VALUE="1000"/>
    <TIME_SLOT TIME_SLOT_ID="t5" TIME_VALUE="1200"/>
    <TIME_SLOT TIME_SLOT_ID="t6" TIME_VALUE="2000"/>
  </TIME_ORDER>
  <TIER LINGUISTIC_TYPE_REF="top" PARTICIPANT="Ann" TIER_ID="A">
    ${aligned('a1', 't1', 't4', 'salt &amp; pepper')}
  </TIER>
  <TIER LINGUISTIC_TYPE_REF="timed" PARENT_REF="A" TIER_ID="words">
    ${aligned('a4', 't3', 't4', 'pepper')}
    ${aligned('a2', 't1', 't2', 'salt')}
    ${aligned('a3', 't2', 't3', 'and')}
  </TIER>
  <TIER LINGUISTIC_TYPE_REF="tag" PARENT_REF="mb@Bo" TIER_ID="pos@Bo">
    ${part('a8', 'a7', 'verb')}
  </TIER>
  <TIER LINGUISTIC_TYPE_REF="top" PARTICIPANT="Bo" TIER_ID="tx@Bo">
    ${aligned('a5', 't5', 't6', '𠮷 ŋa ta')}
  </TIER>
  <TIER LINGUISTIC_TYPE_REF="parts" PARENT_REF="tx@Bo" TIER_ID="mb@Bo">
    ${part('a7', 'a5', 'ta', 'a6')}
    ${part('a6', 'a5', 'ŋa')}
  </TIER>
  <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="top" TIME_ALIGNABLE="true"/>
  <LINGUISTIC_TYPE CONSTRAINTS="Time_Subdivision" LINGUISTIC_TYPE_ID="timed" TIME_ALIGNABLE="true"/>
  <LINGUISTIC_TYPE CONSTRAINTS="Symbolic_Subdivision" LINGUISTIC_TYPE_ID="parts" TIME_ALIGNABLE="false"/>
  <LINGUISTIC_TYPE CONSTRAINTS="Symbolic_Association" CONTROLLED_VOCABULARY_REF="classes" LINGUISTIC_TYPE_ID="tag"/>
  <CONTROLLED_VOCABULARY CV_ID="classes">
    <CV_ENTRY_ML CVE_ID="c1"><CVE_VALUE LANG_REF="und">verb</CVE_VALUE></CV_ENTRY_ML>
  </CONTROLLED_VOCABULARY>
</ANNOTATION_DOCUMENT>
`;

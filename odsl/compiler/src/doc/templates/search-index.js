{% component entry(item) -%}
[{{ item.name | json }}, {{ item.kind | json }}, "{{ item.page }}.html{% if item.anchor %}#{{ item.anchor }}{% endif %}", {{ item.summary | plain | json }}],
{%- endcomponent -%}
// Each entry is a name, a kind, an address and a summary. A page opened from disk can load a
// script, but cannot fetch JSON.
const SEARCH_INDEX = [
{%- for dialect in dialects %}
{%- for item in [dialect, ...dialect.ops, ...dialect.views, ...dialect.types, ...dialect.attributes, ...dialect.enums, ...dialect.traits] %}
{{ <entry item /> }}
{%- endfor %}
{%- endfor %}
{%- for set in instruction_sets %}
{%- for item in [set, ...set.encodings, ...set.operand_kinds, ...set.modifiers, ...set.data_types] %}
{{ <entry item /> }}
{%- endfor %}
{%- for encoding in set.encodings %}{% for item in encoding.instructions %}
{{ <entry item /> }}
{%- endfor %}{% endfor %}
{%- endfor %}
];

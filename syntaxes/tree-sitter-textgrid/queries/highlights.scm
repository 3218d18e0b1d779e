; Where two patterns match one node, the later one wins.

(key) @property
(equals) @operator
(comment) @comment

(file_type) @keyword
(flag) @constant.builtin
[(object_class) (tier_class)] @type
[(tier_heading) (item_heading)] @label

(time) @number
[(count) (tier_number)] @constant

(tier_name) @function
(label) @string
[(escaped_quote) (trigraph)] @string.escape

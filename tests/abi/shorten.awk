# Shortens what abidw writes, and keeps it readable to abidiff.
{
    sub(/^ +/, "")
    gsub(/ (visibility='default'|binding='global'|access='public'|mangled-name='[^']*')/, "")
}

/^<abi-instr / { if (!units++) print "<abi-instr address-size='64' language='LANG_C11'>"; next }
/^<\/abi-instr>/ { next }
/^<\/abi-corpus>/ && units { print "</abi-instr>" }

/^<(data-member|function-decl|function-type) / { joining = 1 }
/^<\/(data-member|function-decl|function-type)>/ { joining = 0 }
{ printf "%s%s", $0, joining ? "" : "\n" }

#include "core/shader_token.h"

#include <stdint.h>
#include <string.h>

/* Unlike <ctype.h>, these ignore the locale. */
static bool is_digit(char c) {
	return c >= '0' && c <= '9';
}

static bool is_word_character(char c) {
	return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static bool starts_with(const char *text, const char *start) {
	return strncmp(text, start, strlen(start)) == 0;
}

static LimnToken token_until(const char *text, const char *end, LimnTokenKind kind) {
	return (LimnToken){.text = text, .length = (int)(end - text), .kind = kind};
}

static LimnToken scan_number(const char *text) {
	bool is_hex = starts_with(text, "0x") || starts_with(text, "0X");
	const char *end = text + 1;
	while (is_word_character(*end) || *end == '.' ||
	       (!is_hex && (*end == '+' || *end == '-') && (end[-1] == 'e' || end[-1] == 'E')))
		end++;
	return token_until(text, end, LIMN_TOKEN_LITERAL);
}

static LimnToken scan_string(const char *text) {
	const char *end = text + 1;
	while (*end && *end != '"' && *end != '\n')
		end += *end == '\\' && end[1] ? 2 : 1;
	return *end == '"' ? token_until(text, end + 1, LIMN_TOKEN_LITERAL)
	                   : token_until(text, end, LIMN_TOKEN_INVALID);
}

LimnToken limn_token_scan(const char *text) {
	const char *end = text + 1;
	if (strchr(" \t\r\n", *text))
		return token_until(text, end, LIMN_TOKEN_BLANK);
	if (starts_with(text, "\xEF\xBB\xBF"))
		return token_until(text, text + 3, LIMN_TOKEN_BLANK);
	/* The preprocessor puts the lines "@@>path" and "@@<path" around included code. */
	if (starts_with(text, "//") || starts_with(text, "@@>") || starts_with(text, "@@<")) {
		while (*end && *end != '\n')
			end++;
		return token_until(text, end, LIMN_TOKEN_BLANK);
	}
	if (starts_with(text, "/*")) {
		for (end++; *end; end++)
			if (starts_with(end, "*/"))
				return token_until(text, end + 2, LIMN_TOKEN_BLANK);
		return token_until(text, end, LIMN_TOKEN_INVALID);
	}
	if (*text == '"')
		return scan_string(text);
	if (is_digit(*text) || (*text == '.' && is_digit(*end)))
		return scan_number(text);
	if (is_word_character(*text)) {
		while (is_word_character(*end))
			end++;
		return token_until(text, end, LIMN_TOKEN_WORD);
	}
	if (strchr("(){}[],;.?:~", *text))
		return token_until(text, end, LIMN_TOKEN_SYMBOL);
	if (!strchr("+-*/%<>=!&|^", *text))
		return token_until(text, end, LIMN_TOKEN_INVALID);
	bool is_doubled = *end == *text && strchr("+-&|<>", *text);
	end += is_doubled;
	end += *end == '=' && (!is_doubled || strchr("<>", *text));
	return token_until(text, end, LIMN_TOKEN_SYMBOL);
}

bool limn_token_is(const LimnToken *token, const char *choices) {
	for (const char *end = choices; *end; choices = end + 1) {
		for (end = choices; *end && *end != ' ';)
			end++;
		if (end - choices == token->length && !memcmp(choices, token->text, (size_t)token->length))
			return true;
	}
	return false;
}

/* The `parent` links are the stack of open brackets, so depth costs nothing. */
static bool pair_brackets(LimnTokens *tokens) {
	int open = 0, argument = 0;
	for (int i = 1; i < tokens->count; i++) {
		LimnToken *token = &tokens->items[i], *opener = &tokens->items[open];
		token->parent = open;
		token->last = i;
		token->argument = argument;
		token->is_member = token->kind == LIMN_TOKEN_WORD && limn_token_is(token - 1, ".");
		if (limn_token_is(token, ",")) {
			argument++;
		} else if (limn_token_is(token, "( [ {")) {
			open = i;
			argument = 0;
		} else if (limn_token_is(token, ") ] }")) {
			if (!limn_token_is(opener, *token->text == ')' ? "(" : *token->text == ']' ? "[" : "{"))
				return false;
			opener->last = i;
			open = opener->parent;
			argument = opener->argument;
		}
	}
	return open == 0;
}

/* An open-addressed table, at most half full, hashed with FNV-1a. */
static bool link_names(LimnTokens *tokens) {
	uint32_t size = 2 * (uint32_t)tokens->count + 1;
	int *slots = limn_calloc(size, sizeof *slots);
	if (!slots)
		return false;
	LIMN_EACH(token, *tokens) {
		if (token->kind != LIMN_TOKEN_WORD)
			continue;
		uint32_t slot = 2166136261U;
		for (int i = 0; i < token->length; i++)
			slot = (slot ^ (uint8_t)token->text[i]) * 16777619U;
		for (slot %= size; slots[slot]; slot = (slot + 1) % size) {
			const LimnToken *other = &tokens->items[slots[slot]];
			if (other->length == token->length &&
			    !memcmp(other->text, token->text, (size_t)token->length))
				break;
		}
		if (!slots[slot])
			slots[slot] = (int)(token - tokens->items);
		token->name = slots[slot];
	}
	free(slots);
	return true;
}

const char *limn_tokens_create(LimnTokens *out_tokens, const char *code) {
	const LimnToken edge = {.text = ""};
	if (!LIMN_PUSH(*out_tokens, edge))
		return LIMN_SHADER_OUT_OF_MEMORY;
	while (*code) {
		LimnToken token = limn_token_scan(code);
		if (token.kind == LIMN_TOKEN_INVALID)
			return "the shader has a stray character, or a string or comment that never ends";
		if (token.kind != LIMN_TOKEN_BLANK && !LIMN_PUSH(*out_tokens, token))
			return LIMN_SHADER_OUT_OF_MEMORY;
		code += token.length;
	}
	if (!LIMN_PUSH(*out_tokens, edge) || !link_names(out_tokens))
		return LIMN_SHADER_OUT_OF_MEMORY;
	return pair_brackets(out_tokens) ? NULL : "the shader's brackets do not balance";
}

-- Mends, renames and formats a file through Neovim's own client. An error leaves the status nonzero.

local PATIENCE = 300000

local function wait(what, condition)
  assert(vim.wait(PATIENCE, condition, 20), "gave up waiting for " .. what)
end

if vim.lsp.config then
  dofile("documented.lua")
  vim.cmd("edit my\\ dialects/toy.odsl")
else
  vim.cmd("edit my\\ dialects/toy.odsl")
  vim.lsp.buf_attach_client(0, vim.lsp.start_client({ cmd = { "odslc", "lsp" } }))
end

wait("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
local typo = vim.diagnostic.get(0)[1]
local line = vim.api.nvim_buf_get_lines(0, typo.lnum, typo.lnum + 1, true)[1]
assert(line:sub(typo.col + 1, typo.end_col) == "Intger", vim.inspect(typo))

if vim.lsp.semantic_tokens then
  wait("colours", function()
    local token = (vim.lsp.semantic_tokens.get_at_pos(0, typo.lnum, typo.col - 3) or {})[1]
    return token and token.type == "property"
  end)
end

local client = (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1]
local encoding = client.offset_encoding

local function ask(method, params)
  params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, encoding), params or {})
  local answer = vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, PATIENCE)[client.id]
  return assert(answer.result, vim.inspect(answer))
end

vim.api.nvim_win_set_cursor(0, { typo.lnum + 1, typo.end_col })
local choices = vim.tbl_filter(function(item) return item.label == "Integer" end, ask("completion"))
vim.lsp.util.apply_text_edits({ choices[1].textEdit }, vim.api.nvim_get_current_buf(), encoding)
wait("the diagnostic to go", function() return #vim.diagnostic.get(0) == 0 end)

vim.fn.search("Integer", "w")
assert(ask("hover").contents.value:find("constraint Integer"))
local declared = ask("definition")[1]
local prelude = vim.fn.readfile(vim.uri_to_fname(declared.uri))
assert(prelude[declared.range.start.line + 1]:find("^constraint Integer "))

vim.fn.search("\\$\\zsx", "w")
vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "input" }), encoding)

local edits = ask("formatting", { options = { tabSize = 4, insertSpaces = true } })
vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), encoding)
vim.cmd("wqall")

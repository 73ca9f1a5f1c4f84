-- What a user does in the project that test_neovim.py writes. A failed assertion exits with status 1.

local function wait_for(what, probe)
  assert(vim.wait(60000, probe, 20), "timed out waiting for " .. what)
end

local function diagnostics(code, buffer)
  return vim.tbl_filter(function(found)
    return found.source == "clusterls" and found.code == code
  end, vim.diagnostic.get(buffer))
end

local function quick_fix(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return vim.startswith(action.title, title)
    end,
  })
end

vim.cmd.edit("shop/cards.py")
wait_for("the label hint", function()
  return #diagnostics("declared-convention", 0) > 0
end)
assert(diagnostics("declared-convention", 0)[1].severity == vim.diagnostic.severity.HINT)

vim.api.nvim_win_set_cursor(0, { 1, 7 })
vim.lsp.buf.hover()
wait_for("the hover", function()
  return vim.b.lsp_floating_preview ~= nil
end)
local hover = vim.fn.join(vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview), 1, "$"), "\n")
assert(hover:find("is an exception", 1, true), hover)

vim.cmd.edit("shop/wishlist.py")
wait_for("the warning", function()
  return #diagnostics("misspelled-word", 0) == 1 and #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)
local warning = diagnostics("misspelled-word", 0)[1]
assert(warning.severity == vim.diagnostic.severity.WARN)
local underlined = vim.api.nvim_buf_get_text(0, warning.lnum, warning.col, warning.end_lnum, warning.end_col, {})
assert(underlined[1] == "WishlistSerialzer", underlined[1])

vim.api.nvim_win_set_cursor(0, { warning.lnum + 1, warning.col })
quick_fix("Rename to")
wait_for("the warning to clear", function()
  return #diagnostics("misspelled-word") == 0
end)
vim.cmd.wall()

-- Neovim cannot watch files on Linux, so this is the server noticing.
vim.fn.writefile({ "class GiftSerialzer(Serializer):", "    pass" }, "shop/gifts.py")
wait_for("a warning in a file that is not open", function()
  return #diagnostics("misspelled-word") == 1
end)
vim.fn.delete("shop/gifts.py")
wait_for("a deleted file's warning to clear", function()
  return #diagnostics("misspelled-word") == 0
end)

vim.fn.writefile({ "class UserSerializr(Serializer): ...", "class NoteSerialiezr(Serializer): ..." }, "shop/users.py")
vim.cmd.edit("shop/users.py")
for left = 2, 1, -1 do
  wait_for(left .. " words to allow", function()
    return #diagnostics("misspelled-word", 0) == left and #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
  vim.api.nvim_win_set_cursor(0, { left, 8 })
  quick_fix("Allow")
end
wait_for("the allowed words to clear", function()
  return #diagnostics("misspelled-word") == 0
end)
vim.cmd.wall()

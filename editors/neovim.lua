-- Neovim 0.11 or newer. Paste into init.lua.
vim.lsp.config("clusterls", {
  cmd = { "clusterls", "server" },
  filetypes = {
    "cpp", "cs", "go", "java", "javascript", "javascriptreact", "kotlin", "php",
    "python", "ruby", "rust", "scala", "swift", "typescript", "typescriptreact",
  },
  root_markers = { ".git", "clusterls.toml", "pyproject.toml" },
  init_options = { hints = true }, -- false switches the label hints off
})
vim.lsp.enable("clusterls")

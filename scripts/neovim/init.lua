-- The lines of docs/editors.md.
vim.lsp.config('catwalk', {
  cmd = { 'catwalk', 'lsp' },
  filetypes = { 'puppet', 'epuppet', 'eruby', 'yaml', 'ruby' },
  root_markers = { '.git' },
})
vim.lsp.enable('catwalk')
